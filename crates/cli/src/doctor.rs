//! `coyote doctor`: whether friends will reach this machine on the internet.

use std::fmt::Write;
use std::time::{Duration, Instant};

use coyote_net::{Diagnosis, Doctor, Ice, Verdict};

use crate::invite::Servers;
use crate::output::{Failure, Output, remark};

const POLL: Duration = Duration::from_millis(2);

pub fn run(servers: &Servers, output: &mut Output) -> Result<(), Failure> {
    let internet = servers.internet()?;
    let parties = internet.relays().chain(internet.ice().urls().iter().map(String::as_str));
    remark!("Contacting {}...", Vec::from_iter(parties).join(", "));
    let (mut doctor, mut clock) = (Doctor::new(&internet, &Ice::default()), Instant::now());
    let diagnosis = loop {
        std::thread::sleep(POLL);
        let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        if let Some(diagnosis) = doctor.update(elapsed) {
            break diagnosis;
        }
    };
    output.print(&diagnosis, checks(&diagnosis))?;
    output.finish(format_args!("\n{}\n", advice(diagnosis.verdict)))?;
    if diagnosis.can_make_room {
        Ok(())
    } else {
        Err(Failure::Failed("no room could be made".to_owned()))
    }
}

fn checks(diagnosis: &Diagnosis) -> String {
    let relays = diagnosis.relays.iter().map(|relay| match &relay.fault {
        Some(fault) => (&relay.url, fault.to_string()),
        None => (&relay.url, format!("works, in {} ms", relay.round_trip_ms.unwrap_or_default())),
    });
    let ice = diagnosis.ice.iter().map(|server| {
        let failure = if server.url.starts_with("turn") {
            "no answer, or a wrong login"
        } else {
            "no answer"
        };
        (&server.url, if server.works { "works" } else { failure }.to_owned())
    });
    let lines: Vec<_> = relays.chain(ice).collect();
    let width = lines.iter().map(|(url, _)| url.len()).max().unwrap_or_default();
    let mut text = String::new();
    for (url, result) in lines {
        let _ = writeln!(text, "{url:width$}  {result}");
    }
    if let Some(seconds) = diagnosis.clock_error_seconds {
        let (minutes, way) = ((seconds.abs() + 30) / 60, if seconds > 0 { "fast" } else { "slow" });
        let _ = writeln!(
            text,
            "\nYour clock is about {minutes} minutes {way}. The game allows for that, but do set it."
        );
    }
    text
}

fn advice(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Reachable => "Friends will reach you from any network.",
        Verdict::MostlyReachable => {
            "Most friends will reach you. For one who cannot, set a TURN server, or have a third friend join."
        }
        Verdict::NeedsTurn => {
            "Your network has a strict NAT, so most friends will not reach you. Set a TURN server, or try another network."
        }
        Verdict::LocalOnly => {
            "No STUN server answers, so only friends on your own network will reach you. Try another network, or other servers with --ice."
        }
        Verdict::RelaysBusy => {
            "The relays are busy, so friends will be slow to find you. Try again in a minute."
        }
        Verdict::WrongClock => {
            "No relay takes this machine's time. Set its date, time and time zone."
        }
        Verdict::NoRelay => {
            "No relay works, so friends cannot find you. Check your connection, or try other relays with --via."
        }
        Verdict::NoWebRtc => "This machine has no network that WebRTC can use.",
    }
}
