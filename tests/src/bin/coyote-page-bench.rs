//! Runs the benchmark in the page of the web client in the given folder, under Chromium.

use coyote_tests::{Page, Process, in_private_network, program};

fn main() {
    let folder = std::env::args().nth(1).expect("the first argument is the web client's folder");
    in_private_network(|| {
        let mut server = Process::spawn(program("coyote-server").args([
            "--listen",
            "127.0.0.1:0",
            "--web",
            &folder,
        ]));
        println!(
            "{}",
            Page::headless(&format!("{}?bench", server.wait_for("Play at "))).process.result()
        );
    });
}
