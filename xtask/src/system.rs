//! Installs missing Linux packages, or says exactly how to.

use std::env;

use xshell::{Shell, cmd};

use crate::Result;

/// A Debian package, and a shell test that passes when what it provides is there.
pub type Need = (&'static str, &'static str);

pub const TO_COMPILE: &[Need] = &[
    ("build-essential", "command -v cc"),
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

pub const TO_TEST: &[Need] = &[
    ("chromium", "command -v \"${CHROMIUM:-chromium}\""),
    ("firefox-esr", "command -v \"${FIREFOX:-firefox-esr}\""),
    ("coturn", "command -v turnserver"),
    ("nftables", "PATH=$PATH:/sbin command -v nft"),
    ("xvfb", "command -v Xvfb"),
    ("xdotool", "command -v xdotool"),
    ("imagemagick", "command -v import"),
    ("mesa-vulkan-drivers", "ls /usr/share/vulkan/icd.d/lvp*.json"),
    ("iproute2", "PATH=$PATH:/sbin command -v ip"),
    ("util-linux", "command -v unshare"),
];

pub fn install(sh: &Shell, needs: &[Need]) -> Result {
    let passes = |test: &str| cmd!(sh, "sh -c {test}").quiet().ignore_stdout().ignore_stderr().run().is_ok();
    let missing: Vec<_> =
        needs.iter().filter(|(_, test)| env::consts::OS == "linux" && !passes(test)).map(|need| need.0).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    if !passes("command -v apt-get") {
        return Err(
            format!("install your system's equivalents of these Debian packages, then try again: {list}").into()
        );
    }
    let script = format!("apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y {list}");
    if passes("test \"$(id -u)\" = 0") {
        Ok(cmd!(sh, "sh -c {script}").run()?)
    } else if passes("sudo -n true") {
        Ok(cmd!(sh, "sudo -n sh -c {script}").run()?)
    } else {
        Err(format!("some packages are missing; run this, then try again:\n\n    sudo apt-get update && sudo apt-get install -y {list}\n").into())
    }
}
