//! The files in `deploy/`, run as they are, with real Caddy and coturn.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use coyote_socket::protocol::{Event, Request, Secret, VERSION};
use coyote_tests::{
    BARE_KEY, Finished, HUB, Lan, Loopback, Page, Process, in_light_network, in_private_network,
    program, wait_for_port, web_client,
};
use tempfile::TempDir;

use crate::online::assert_agreed;

fn deploy(home: &TempDir, more: &[&str]) -> Process {
    let programs =
        std::path::PathBuf::from(program("coyote-server").get_program()).with_file_name("");
    let path = env::join_paths(
        [programs].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap();
    let mut run = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/run"));
    run.args([HUB, HUB, "--web"]).arg(web_client()).args(more).env("PATH", path);
    run.envs(
        ["HOME", "TMPDIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path())),
    );
    let mut run = Process::spawn(&mut run);
    run.wait_for("certificate obtained successfully");
    [443, 3478].into_iter().for_each(|port| wait_for_port(&mut run, port));
    run
}

#[test]
fn two_pages_with_no_path_play_over_https_through_turn() {
    in_private_network(|| {
        let (mut lan, home) = (Lan::start(), TempDir::new().unwrap());
        let homes = [lan.home(), lan.home()];
        homes[0].cut_off_from(&homes[1]);
        let mut run = deploy(&home, &[]);
        let link = format!("https://{HUB}/?bot&frames=600&draw=off#den");
        let [mut first, mut second] = homes.each_ref().map(|home| Page::headless_on(home, &link));
        // With no route between the two, only TURN can make a link direct.
        assert_agreed(600, &mut [&mut first.process, &mut second.process]);

        Finished::of(Command::new("sh").args(["-c", "kill $0", &run.id().to_string()]));
        assert_eq!(run.exit_status(), Some(0));
        assert!(
            [443, 3478].into_iter().all(|port| std::net::TcpStream::connect((HUB, port)).is_err())
        );
    });
}

#[test]
fn a_turn_login_works_until_it_expires() {
    // Time enough for a busy machine to start the client once.
    const LIFETIME: Duration = Duration::from_secs(20);
    in_light_network(|| {
        let (mut lan, home) = (Lan::start(), TempDir::new().unwrap());
        let (machine, _run) =
            (lan.machine(), deploy(&home, &["--turn-seconds", &LIFETIME.as_secs().to_string()]));
        let mut socket = Loopback("http://127.0.0.1:3536/".to_owned()).open("den").unwrap();
        socket.send(&Request::Join(VERSION, Secret([7; 32]), BARE_KEY));
        let Ok(Event::Welcome(_, ice)) = socket.hear() else { panic!("the welcome comes first") };
        let expired_at = Instant::now() + LIFETIME + Duration::from_secs(1);
        let (user, password) = ice.login().unwrap();
        let allocate = || {
            let mut client = Command::new("turnutils_uclient");
            client.args(["-v", "-y", "-c", "-n", "1", "-u", user, "-w", password, HUB]);
            Finished::of(&mut machine.there(&client)).stdout.contains("Received relay addr")
        };
        assert!(allocate());
        thread::sleep(expired_at.saturating_duration_since(Instant::now()));
        assert!(!allocate());
    });
}
