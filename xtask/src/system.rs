//! Installs missing Linux packages, or says exactly how to.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use xshell::{Shell, cmd};

use crate::Result;

/// A Debian package, and a shell test that passes when what it provides is there.
pub type Need = (&'static str, &'static str);

/// How long another program may keep apt to itself.
const PATIENCE: Duration = Duration::from_secs(15 * 60);

const LINKER: Need = ("build-essential", "command -v cc");

pub const TO_LINK: &[Need] = &[LINKER];

pub const TO_COMPILE: &[Need] = &[
    LINKER,
    ("pkg-config", "command -v pkg-config"),
    ("libasound2-dev", "pkg-config --exists alsa"),
    ("libudev-dev", "pkg-config --exists libudev"),
];

pub const TO_OPEN_A_WINDOW: &[Need] = &[
    ("libxkbcommon-x11-0", "/sbin/ldconfig -p | grep -q libxkbcommon-x11.so"),
    ("libxcursor1", "/sbin/ldconfig -p | grep -q libXcursor.so"),
    ("libxi6", "/sbin/ldconfig -p | grep -q libXi.so"),
    ("libx11-xcb1", "/sbin/ldconfig -p | grep -q libX11-xcb.so"),
    ("libvulkan1", "/sbin/ldconfig -p | grep -q libvulkan.so"),
    ("mesa-vulkan-drivers", "ls /usr/share/vulkan/icd.d/*.json"),
];

pub const TO_PACK_FOR_WINDOWS: &[Need] =
    &[("gcc-mingw-w64-x86-64", "command -v x86_64-w64-mingw32-gcc"), ("zip", "command -v zip")];

pub const TO_LINT_SCRIPTS: &[Need] = &[("npm", "command -v npm")];

pub const TO_TEST: &[Need] = &[
    ("chromium", "command -v \"${CHROMIUM:-chromium}\""),
    ("firefox-esr", "command -v \"${FIREFOX:-firefox-esr}\""),
    ("webkit2gtk-driver", "ls /usr/lib/*/webkit2gtk-4.1/MiniBrowser"),
    ("coturn", "command -v turnserver"),
    ("caddy", "command -v caddy"),
    ("python3-venv", "python3 -c 'import ensurepip'"),
    ("nftables", "PATH=$PATH:/sbin command -v nft"),
    ("fonts-wqy-microhei", "fc-list :lang=ko:lang=ja | grep -q ."),
    ("fonts-dejavu-core", "fc-list :lang=ar:lang=ru | grep -q ."),
    ("weston", "command -v weston"),
    ("x11-xkb-utils", "command -v setxkbmap"),
    ("xvfb", "command -v Xvfb"),
    ("xdotool", "command -v xdotool"),
    ("imagemagick", "command -v import"),
    ("mesa-vulkan-drivers", "ls /usr/share/vulkan/icd.d/lvp*.json"),
    ("iproute2", "PATH=$PATH:/sbin command -v ip"),
    ("util-linux", "command -v unshare"),
];

pub fn install(sh: &Shell, needs: &[Need]) -> Result {
    let passes =
        |test: &str| cmd!(sh, "sh -c {test}").quiet().ignore_stdout().ignore_stderr().run().is_ok();
    let missing: Vec<_> = needs
        .iter()
        .filter(|(_, test)| env::consts::OS == "linux" && !passes(test))
        .map(|need| need.0)
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    if !passes("command -v apt-get") {
        return Err(format!(
            "install your system's equivalents of these Debian packages, then try again: {list}"
        )
        .into());
    }
    let as_root: &[&str] = if passes("test \"$(id -u)\" = 0") {
        &["env"]
    } else if passes("sudo -n true") {
        &["sudo", "-n", "env"]
    } else {
        return Err(format!("some packages are missing; run this, then try again:\n\n    sudo apt-get update && sudo apt-get install -y {list}\n").into());
    };
    eprintln!("Installing {list}...");
    apt(sh, as_root, &["update"])?;
    apt(sh, as_root, &[&["install", "-y"], &missing[..]].concat())
}

/// Runs `apt-get` once nothing else holds its locks. Its own option to wait covers only one of the
/// three.
fn apt(sh: &Shell, as_root: &[&str], args: &[&str]) -> Result {
    let (program, before, began) = (as_root[0], &as_root[1..], Instant::now());
    let mut has_said = false;
    loop {
        let command = cmd!(
            sh,
            "{program} {before...} LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get {args...}"
        );
        let output = Command::from(command).stdout(Stdio::inherit()).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if output.status.success() {
            return Ok(());
        } else if !complaint.contains("Could not get lock") || began.elapsed() > PATIENCE {
            return Err(format!("`apt-get {}` failed:\n{complaint}", args.join(" ")).into());
        } else if !std::mem::replace(&mut has_said, true) {
            eprintln!("Another program is using apt. Waiting for it to finish...");
        }
        thread::sleep(Duration::from_secs(1));
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Installs with an `apt-get` that makes `complaint` the first time that it is asked for each
    /// verb.
    fn install_despite(complaint: &str) -> (Result, String) {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        sh.change_dir(folder.path());
        let apt = format!(
            "mkdir $1 2>/dev/null && echo '{complaint}' >&2 && exit 100\necho \"$@\" >> done"
        );
        for (name, script) in [("apt-get", apt.as_str()), ("id", "echo 0")] {
            // A file that this process had open for writing might not be run while another test
            // forks.
            cmd!(sh, "sh -c 'cat > $0 && chmod +x $0' {name}")
                .stdin(format!("#!/bin/sh\n{script}\n"))
                .run()
                .unwrap();
        }
        sh.set_var("PATH", format!("{}:/usr/bin:/bin", folder.path().display()));
        (install(&sh, &[("howl", "false")]), sh.read_file("done").unwrap_or_default())
    }

    #[test]
    fn installing_waits_for_another_apt_and_for_nothing_else() {
        let (result, done) = install_despite(
            "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7",
        );
        assert_eq!((result.is_ok(), done.as_str()), (true, "update\ninstall -y howl\n"));
        let (result, done) = install_despite("E: The repository is not signed.");
        assert!(result.unwrap_err().to_string().contains("is not signed") && done.is_empty());
    }
}
