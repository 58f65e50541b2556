//! A network of a test's own, which nothing can leave, and a server on it.
//!
//! Native WebRTC offers no loopback candidates and needs a default route, so the network gets a
//! made-up interface with one.

use std::env;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::turns::{Load, Turn};
use crate::{Process, program, web_client};

const INSIDE: &str = "COYOTE_PRIVATE_NETWORK";
/// An interface gets an IPv6 address a second or two after it comes up, and Chromium then ends
/// every request that is under way with `ERR_NETWORK_CHANGED`. So each new namespace runs this
/// first.
pub(crate) const NO_IPV6: &str =
    "[ ! -d /proc/sys/net/ipv6 ] || echo 1 > /proc/sys/net/ipv6/conf/default/disable_ipv6";
const SET_UP: &str = "export PATH=$PATH:/sbin
    ip link set lo up && ip link add v0 type veth peer name v1 && ip addr add 10.77.0.1/24 dev v0 &&
    ip link set v0 up && ip link set v1 up && ip route add default dev v0 && exec \"$@\"";

/// Runs the calling test, or the calling program, again inside a new network, and `body` there.
/// It waits until there is room for a browser or a window.
pub fn in_private_network(body: impl FnOnce()) {
    enter(Load::Heavy, body);
}

/// The same for a test that draws nothing. Several of these run at once.
pub fn in_light_network(body: impl FnOnce()) {
    enter(Load::Light, body);
}

fn enter(load: Load, body: impl FnOnce()) {
    static MADE: AtomicU32 = AtomicU32::new(0);
    if env::var_os(INSIDE).is_some() {
        return body();
    }
    let (_turn, number) =
        (Turn::wait_for(load), std::process::id() * 64 + MADE.fetch_add(1, Ordering::Relaxed));
    let test = std::thread::current().name().filter(|name| *name != "main").map(str::to_owned);
    let args: Vec<String> = match &test {
        Some(test) => {
            [test, "--exact", "--include-ignored", "--nocapture"].map(String::from).into()
        }
        None => env::args().skip(1).collect(),
    };
    // With a process namespace too, whatever the test started ends when it does.
    let mut command = Command::new("unshare");
    command.args((!is_root()).then_some("--map-root-user")).args([
        "--net",
        "--pid",
        "--fork",
        "--kill-child",
        "--mount-proc",
    ]);
    command
        .args(["sh", "-ec", &format!("{NO_IPV6}\n{SET_UP}"), "sh"])
        .arg(env::current_exe().expect("a program knows its path"))
        .args(args);
    let output = command.env(INSIDE, number.to_string()).output().expect("unshare is installed");
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let has_run = test.is_none() || stdout.contains(" 1 passed");
    assert!(output.status.success() && has_run, "in the private network:\n{stdout}\n{stderr}");
    print!("{stdout}");
}

/// A number that no other private network on this machine has at the same time.
pub(crate) fn network_number() -> u32 {
    env::var(INSIDE)
        .ok()
        .and_then(|number| number.parse().ok())
        .expect("this runs in a private network")
}

pub(crate) fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n")
}

/// `coyote-server` on a free loopback port, with the web client.
pub struct TestServer {
    /// The address of its page.
    pub origin: String,
    /// The program.
    pub process: Process,
}

impl TestServer {
    /// Starts it, and waits until it answers.
    pub fn start() -> Self {
        Self::with("--listen 127.0.0.1:0")
    }

    /// Starts it with other `args`.
    pub fn with(args: &str) -> Self {
        let mut process = Process::spawn(
            program("coyote-server").args(args.split_whitespace()).arg("--web").arg(web_client()),
        );
        Self { origin: process.wait_for("Play at "), process }
    }

    /// A link to its one room, with the page's options in `query`.
    pub fn link(&self, query: &str) -> String {
        format!("{}?{query}#test-room", self.origin)
    }

    /// Starts `coyote peer --json` in that room, with more `args`.
    pub fn peer(&self, args: &str) -> Process {
        start_peer(program("coyote"), &self.link(""), args)
    }
}

/// Unless it is given a key, a peer gets a new one rather than the user's. It logs every 60th
/// frame.
pub(crate) fn start_peer(mut coyote: Command, link: &str, args: &str) -> Process {
    let key =
        if args.contains("--key") { String::new() } else { format!("--key {}", fastrand::u64(..)) };
    coyote.args(format!("peer --json {link} {args} {key}").split_whitespace());
    Process::spawn(coyote.env("RUST_LOG", "coyote=warn,coyote::peer=info"))
}
