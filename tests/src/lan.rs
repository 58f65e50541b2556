//! Several machines inside a private network, whose paths to each other can be cut, slowed or put
//! behind NAT.

use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::network::{NO_IPV6, start_peer};
use crate::process::PATIENCE;
use crate::{Finished, Process, TestServer, program, web_client};

/// The address of the private network's own end of the switch, where servers listen. Its range is
/// kept for examples, and is treated as a public one.
pub const HUB: &str = "198.51.100.1";
/// Keeps out whatever was not asked for, as a home's router does.
const ROUTER: &str = "echo 1 > /proc/sys/net/ipv4/ip_forward
    nft 'add table ip home
        add chain ip home out { type nat hook postrouting priority 100; oifname eth0 masquerade; }
        add chain ip home in { type filter hook input priority 0; iifname eth0 ct state new drop; }
        add chain ip home through { type filter hook forward priority 0; iifname eth0 ct state new drop; }'";

/// A switch. Make one only inside [`in_private_network`](crate::in_private_network).
pub struct Lan {
    machines: u8,
    servers: Vec<(Process, TempDir)>,
}

/// A network namespace on a [`Lan`].
pub struct Machine {
    /// As others see it.
    pub address: String,
    holder: Process,
    router: Option<Box<Machine>>,
}

/// A firewall rule that counts packets.
pub struct Tally(Command);

fn shell(command: &mut Command, script: &str) {
    // This is what keeps these scripts away from the real network.
    crate::network::network_number();
    let finished = Finished::of(command.args(["-ec", &format!("PATH=$PATH:/sbin; {script}")]));
    assert_eq!(finished.status, Some(0), "{script}: {finished:?}");
}

/// Has the private network lose `percent` of its UDP packets from now on.
pub fn lose_udp(percent: u8) {
    let rule = format!("meta l4proto udp numgen random mod 100 lt {percent} drop");
    shell(
        &mut Command::new("sh"),
        &format!(
            "nft 'add table inet t; add chain inet t c {{ type filter hook input priority 0; {rule}; }}'"
        ),
    );
}

/// Has the private network lose all that DTLS carries from now on, but not its handshakes and
/// alerts. So WebRTC connects, and no data channel opens.
pub fn lose_dtls_data() -> Tally {
    // A record's first byte is its type, and 23 is application data.
    Tally::start(|| Command::new("sh"), "meta l4proto udp @th,64,8 23 counter drop")
}

impl Tally {
    fn start(sh: impl Fn() -> Command, rule: &str) -> Self {
        let chain = format!("{{ type filter hook prerouting priority -300; {rule}; }}");
        shell(&mut sh(), &format!("nft 'add table inet tally; add chain inet tally c {chain}'"));
        let mut list = sh();
        list.args(["-c", "PATH=$PATH:/sbin; nft list table inet tally"]);
        Self(list)
    }

    /// How many it has counted.
    pub fn packets(&mut self) -> u64 {
        let listed = Finished::of(&mut self.0);
        let count = listed.stdout.split_whitespace().skip_while(|word| *word != "packets").nth(1);
        count.and_then(|count| count.parse().ok()).unwrap_or_else(|| panic!("{listed:?}"))
    }
}

/// Waits until `server` answers on the hub.
pub fn wait_for_port(server: &mut Process, port: u16) {
    let deadline = Instant::now() + PATIENCE;
    while TcpStream::connect((HUB, port)).is_err() {
        server.read_for(Duration::from_millis(50));
        assert!(Instant::now() < deadline, "nothing listens on {port}:\n{}", server.tail());
    }
}

impl Lan {
    /// Makes the switch.
    pub fn start() -> Self {
        shell(
            &mut Command::new("sh"),
            &format!(
                "ip link add hub type bridge; ip addr add {HUB}/24 dev hub; ip link set hub up"
            ),
        );
        Self { machines: 0, servers: Vec::new() }
    }

    /// The same, with a server on it that has more `args`.
    pub fn with_server(args: &str) -> (Self, TestServer) {
        (Self::start(), TestServer::with(&format!("--listen {HUB}:3536 {args}")))
    }

    /// Starts coturn on the hub, for STUN and for TURN with the login `coyote:howl`. It
    /// listens on ports 3478 and 3480.
    pub fn coturn(&mut self) -> &mut Process {
        let args = format!(
            "-n -v --aux-server {HUB}:3480 --listening-ip {HUB} --relay-ip {HUB} --lt-cred-mech --user coyote:howl --realm test \
             --no-cli --no-tls --no-dtls --log-file stdout --pidfile pid --db db"
        );
        self.serve(3478, |folder| {
            let mut coturn = Command::new("turnserver");
            coturn.args(args.split_whitespace()).current_dir(folder.path());
            coturn
        })
    }

    /// Starts a host on the hub that serves files and does nothing else. Gives the page's address,
    /// which has a prefix.
    pub fn static_host(&mut self) -> String {
        self.serve(8080, |folder| {
            std::os::unix::fs::symlink(web_client(), folder.path().join("clash"))
                .expect("the folder can be written");
            std::fs::write(folder.path().join("agree.html"), include_str!("agree.html"))
                .expect("the folder can be written");
            let mut caddy = Command::new("caddy");
            caddy
                .args(["file-server", "--listen", ":8080"])
                .current_dir(folder.path())
                .env("HOME", folder.path());
            caddy
        });
        format!("http://{HUB}:8080/clash/")
    }

    /// Plugs in one more machine.
    pub fn machine(&mut self) -> Machine {
        self.machines += 1;
        let (number, machine) =
            (self.machines, Machine::new(format!("198.51.100.{}", self.machines + 1)));
        let cable = format!(
            "ip link add port{number} type veth peer name eth0 netns {}",
            machine.holder.id()
        );
        shell(&mut Command::new("sh"), &format!("{cable}; ip link set port{number} master hub up"));
        machine.bring_up(&machine.address, "dev eth0");
        machine
    }

    /// Plugs in a router with NAT, and a machine behind it.
    pub fn home(&mut self) -> Machine {
        self.behind(ROUTER)
    }

    /// The same, behind a NAT that gives each destination another port.
    pub fn strict_home(&mut self) -> Machine {
        self.behind(&ROUTER.replace("masquerade", "masquerade fully-random"))
    }

    fn behind(&mut self, rules: &str) -> Machine {
        let router = self.machine();
        let (subnet, machine) =
            (format!("192.168.{}", self.machines), Machine::new(router.address.clone()));
        let cable =
            format!("ip link add home type veth peer name eth0 netns {}", machine.holder.id());
        router.run(&format!(
            "{cable}; ip addr add {subnet}.1/24 dev home; ip link set home up; {rules}"
        ));
        machine.bring_up(&format!("{subnet}.2"), &format!("via {subnet}.1"));
        Machine { router: Some(router.into()), ..machine }
    }

    fn serve(&mut self, port: u16, command: impl FnOnce(&TempDir) -> Command) -> &mut Process {
        let folder = TempDir::new().expect("there is a folder for temporary files");
        let mut server = Process::spawn(&mut command(&folder));
        wait_for_port(&mut server, port);
        &mut self.servers.push_mut((server, folder)).0
    }
}

impl Machine {
    fn new(address: String) -> Self {
        let mut holder = Process::spawn(Command::new("unshare").args([
            "--net",
            "sh",
            "-ec",
            &format!("{NO_IPV6}; echo made; exec sleep 3600"),
        ]));
        holder.wait_for("made");
        Self { address, holder, router: None }
    }

    fn bring_up(&self, address: &str, gateway: &str) {
        let link = "ip link set lo up; ip link set eth0 up";
        self.run(&format!(
            "{link}; ip addr add {address}/24 dev eth0; ip route add default {gateway}"
        ));
    }

    /// `command` as it would be run there.
    pub fn there(&self, command: &Command) -> Command {
        let mut there = self.enter();
        there.arg(command.get_program()).args(command.get_args());
        there.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        there
    }

    fn enter(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.holder.id().to_string()]);
        command
    }

    /// Runs a shell script there.
    pub fn run(&self, script: &str) {
        shell(self.enter().arg("sh"), script);
    }

    /// Leaves no route between the two.
    pub fn cut_off_from(&self, other: &Self) {
        self.blackhole("add", other);
    }

    /// Undoes [`cut_off_from`](Self::cut_off_from).
    pub fn reconnect_to(&self, other: &Self) {
        self.blackhole("del", other);
    }

    fn blackhole(&self, verb: &str, other: &Self) {
        for (from, to) in [(self, other), (other, self)] {
            from.edge().run(&format!("ip route {verb} blackhole {}", to.address));
        }
    }

    /// Whichever of it and its router is plugged into the switch.
    fn edge(&self) -> &Self {
        self.router.as_deref().unwrap_or(self)
    }

    /// Counts the packets that come from `other`'s address, even those that a router then drops.
    pub fn tally_from(&self, other: &Self) -> Tally {
        let sh = || self.edge().there(&Command::new("sh"));
        Tally::start(sh, &format!("ip saddr {} counter", other.address))
    }

    /// Makes what it sends to `other` take `millis` longer, and loses `percent` of it, until the
    /// result is dropped.
    pub fn hamper(&self, other: &Self, millis: u32, percent: u8) -> Process {
        let script =
            ["python3", "-c", include_str!("delay.py"), &millis.to_string(), &percent.to_string()];
        let mut delay = Process::spawn(self.enter().args(script));
        delay.wait_for("ready");
        self.run(&format!(
            "ip link set slow up; ip route add {} dev slow src {}",
            other.address, self.address
        ));
        delay
    }

    /// As [`TestServer::peer`], on this machine and for any link.
    pub fn peer(&self, link: &str, args: &str) -> Process {
        start_peer(self.there(&program("coyote")), link, args)
    }
}
