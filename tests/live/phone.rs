//! The page on a phone: fingers only, and a network that comes and goes.

use std::fs;
use std::path::Path;
use std::process::Command;

use coyote_core::Button;
use coyote_mechanics::Fx;
use coyote_replay::Replay;
use coyote_tests::{
    DevTools, Finished, Process, TestServer, in_private_network, program, web_client,
};
use serde_json::json;
use tempfile::TempDir;

fn from_a_link_to_a_rematch([width, height]: [u32; 2]) {
    let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
    let (mut page, mut tools) =
        DevTools::open("about:blank", "navigator.share = async (what) => window.shared = what");
    tools.be_a_phone([width, height]);
    tools.evaluate(&format!("location = '{}'", server.link("verbose&quality=low&round-seconds=3")));
    let page = &mut page.process;

    tools.tap_finger(page.widget("Type(Name)"));
    tools.wait_until("document.activeElement.matches('#entry input')");
    tools.compose("하늘");
    tools.tap_finger([width / 2, height - 4]);
    tools.tap_finger(page.widget("Room(ShareLink)"));
    tools.wait_until("window.shared?.url.endsWith('#test-room')");

    // A drag that begins on Ready scrolls, where there is more to see, and does not press it.
    let [x, y] = page.widget("Room(Ready)");
    tools.drag_finger([x, y], [x, 1]);
    tools.drag_finger([x, height - 1], [x, 1]);
    assert!(page.widget("Door(Leave)")[1] < height - 22);
    tools.drag_finger([x, 1], [x, height - 1]);
    let replay = folder.path().join("match.coyote");
    let mut friend = server.peer(&format!("--fighter ranger --replay {}", replay.display()));
    page.wait_for("members: 2");
    tools.tap_finger(page.widget("Room(Ready)"));
    page.wait_for("screen: Match");

    let (light, jump) = ([width - 110, height - 108], [width - 76, height - 50]);
    tools.fingers("touchStart", &[[60, height - 100], jump, light]);
    tools.fingers("touchMove", &[[120, height - 100], jump, light]);
    let (theirs, ours) = (friend.result(), page.result());
    tools.fingers("touchEnd", &[]);
    assert_eq!((&ours["checksum"], &ours["desyncs"]), (&theirs["checksum"], &0.into()));
    assert_eq!(friend.exit_status(), Some(0));
    let replay = Replay::open(&replay).unwrap();
    let is_all_at_once = |own: &coyote_core::Input| {
        own.stick().x > Fx::HALF && own.holds(Button::Jump) && own.holds(Button::Light)
    };
    assert!(
        replay.players()[0] == "하늘"
            && replay.inputs().unwrap().iter().any(|inputs| is_all_at_once(&inputs[0]))
    );

    page.wait_for("keys: taken");
    let _friend = server.peer("");
    tools.tap_finger(page.widget("Room(Rematch)"));
    page.wait_for("screen: Match");
    tools.tap_finger(page.widget("Open(Pause)"));
    page.wait_for("screen: Pause");
    assert!(page.smallest_widget() >= 44, "{}", page.smallest_widget());
}

#[test]
fn each_letter_of_a_name_in_any_script_has_a_shape_of_its_own_on_the_screen() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open("about:blank", "");
        tools.be_a_phone([390, 844]);
        tools.evaluate(&format!("location = '{}?verbose&quality=low'", server.origin));
        let page = &mut page.process;
        tools.tap_finger(page.widget("Open(Settings)"));
        let mut picture_of = |name: &str| {
            tools.tap_finger(page.widget("Type(Name)"));
            tools.wait_until("document.activeElement.matches('#entry input')");
            tools.evaluate("document.activeElement.select()");
            tools.compose(name);
            tools.tap("Enter");
            tools.picture(page.inside_of("Type(Name)"))
        };
        for [name, other] in [
            ["José", "Josè"],
            ["하늘", "바다"],
            ["Дима", "Женя"],
            ["さくら", "ひかり"],
            ["سارة", "ليلى"],
        ] {
            assert!(picture_of(name) != picture_of(other), "{name} looks like {other}");
        }
        // Letters that no font has do look alike.
        assert!(picture_of("\u{378}\u{379}") == picture_of("\u{379}\u{378}"));
    });
}

#[test]
fn a_phone_that_is_upright_goes_from_a_link_to_a_rematch() {
    in_private_network(|| from_a_link_to_a_rematch([390, 844]));
}

#[test]
fn a_phone_that_is_sideways_goes_from_a_link_to_a_rematch() {
    in_private_network(|| from_a_link_to_a_rematch([844, 390]));
}

/// Makes the page in `folder` a new build, by giving its package another name.
fn rebuild(folder: &Path) {
    let old = fs::read_dir(folder.join("pkg")).unwrap().next().unwrap().unwrap();
    fs::rename(old.path(), folder.join("pkg/next")).unwrap();
    for file in ["index.html", "offline.js"].map(|name| folder.join(name)) {
        fs::write(
            &file,
            fs::read_to_string(&file).unwrap().replace(old.file_name().to_str().unwrap(), "next"),
        )
        .unwrap();
        ["gz", "br"]
            .into_iter()
            .for_each(|ending| _ = fs::remove_file(file.with_added_extension(ending)));
    }
}

#[test]
fn a_page_offers_to_load_again_keeps_only_its_latest_build_and_then_plays_offline() {
    in_private_network(|| {
        let folder = TempDir::new().unwrap();
        Finished::of(Command::new("cp").arg("-r").arg(web_client().join(".")).arg(folder.path()));
        let mut server = Process::spawn(
            program("coyote-server").args(["--listen", "127.0.0.1:0", "--web"]).arg(folder.path()),
        );
        let (mut page, mut tools) = DevTools::open("about:blank", "");
        tools.call("Network.enable", json!({}));
        tools.call("Network.setBlockedURLs", json!({"urls": ["*/game.js"]}));
        tools
            .evaluate(&format!("location = '{}?verbose&quality=low'", server.wait_for("Play at ")));
        tools.wait_until("document.body.innerText.includes('could not be downloaded')");
        tools.call("Network.setBlockedURLs", json!({"urls": []}));
        tools.tap("Enter");
        tools.wait_until("navigator.serviceWorker.ready.then(() => true)");
        assert_eq!(tools.call("Page.getAppManifest", json!({}))["errors"], json!([]));

        rebuild(folder.path());
        tools.evaluate("location.reload()");
        tools.wait_until(
            "caches.keys().then((names) => names.length === 1 && names[0].endsWith('pkg/next'))",
        );

        drop(server);
        tools.call("Network.clearBrowserCache", json!({}));
        tools.evaluate("window.isOld = true; location.reload()");
        tools.wait_until("!window.isOld && cover.hidden");
        ["Open(Local)", "Local(Start)"]
            .into_iter()
            .for_each(|id| tools.click(page.process.widget(id)));
        page.process.wait_for("cue: RoundStart");
    });
}
