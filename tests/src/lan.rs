//! Several machines inside a private network, whose paths to each other can be cut.

use std::process::Command;

use crate::{Finished, Process, TestServer, program};

/// The address of the private network's own end of the switch, where servers listen.
const HUB: &str = "10.78.0.1";

/// A switch. Make one only inside [`in_private_network`](crate::in_private_network).
pub struct Lan {
    machines: u8,
}

/// A network namespace on a [`Lan`].
pub struct Machine {
    address: String,
    holder: Process,
}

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
        &format!("nft 'add table inet t; add chain inet t c {{ type filter hook input priority 0; {rule}; }}'"),
    );
}

impl Lan {
    /// Makes the switch, and starts a server on it with more `args`.
    pub fn with_server(args: &str) -> (Self, TestServer) {
        shell(
            &mut Command::new("sh"),
            &format!("ip link add hub type bridge; ip addr add {HUB}/24 dev hub; ip link set hub up"),
        );
        (Self { machines: 0 }, TestServer::with(&format!("--listen {HUB}:0 {args}")))
    }

    /// Plugs in one more machine.
    pub fn machine(&mut self) -> Machine {
        self.machines += 1;
        let mut holder =
            Process::spawn(Command::new("unshare").args(["--net", "sh", "-c", "echo made; exec sleep 3600"]));
        holder.wait_for("made");
        let (number, id) = (self.machines, holder.id());
        let cable = format!(
            "ip link add port{number} type veth peer name eth0 netns {id}; ip link set port{number} master hub up"
        );
        shell(&mut Command::new("sh"), &cable);
        let machine = Machine { address: format!("10.78.0.{}", number + 1), holder };
        machine.run(&format!(
            "ip link set lo up; ip addr add {}/24 dev eth0; ip link set eth0 addrgenmode none up; ip route add default dev eth0",
            machine.address
        ));
        machine
    }
}

impl Machine {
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
        for (from, to) in [(self, other), (other, self)] {
            from.run(&format!("ip route add blackhole {}", to.address));
        }
    }

    /// As [`TestServer::peer`], on this machine.
    pub fn peer(&self, server: &TestServer, args: &str) -> Process {
        let mut coyote = self.enter();
        coyote.arg(program("coyote").get_program());
        server.start_peer(coyote, args)
    }
}
