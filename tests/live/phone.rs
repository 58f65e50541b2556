//! The page on a phone: fingers only, and a network that comes and goes.

use std::fs;
use std::path::Path;
use std::process::Command;

use coyote_core::Button;
use coyote_mechanics::Fx;
use coyote_replay::Replay;
use coyote_tests::{
    DevTools, DroppingHost, Finished, Loss, Page, Process, TestServer, in_private_network, program,
    web_client,
};
use serde_json::json;
use tempfile::TempDir;

/// Sharing and the keyboard work only inside a tap's own handler, and the wake lock is noted.
const LIKE_AN_IPHONE: &str = r#"const isInTap = () => window.event?.type === "click";
    navigator.share = async (what) => isInTap() && (window.shared = what);
    const focus = HTMLInputElement.prototype.focus;
    HTMLInputElement.prototype.focus = function () { if (isInTap()) focus.call(this); };
    WakeLock.prototype.request = async () => (window.isAwake = true, { release() {} });"#;

fn from_a_link_to_a_rematch([width, height]: [u32; 2]) {
    let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
    let (mut page, mut tools) = DevTools::open("about:blank", LIKE_AN_IPHONE);
    tools.be_a_phone([width, height]);
    tools.evaluate(&format!("location = '{}'", server.link("verbose&round-seconds=3")));
    let page = &mut page.process;
    page.wait_for("quality: Low");

    tools.tap_widget(page, "Type(Name)");
    tools.wait_until("document.activeElement.matches('#entry input')");
    tools.compose("하늘");
    tools.tap_finger([width / 2, height - 4]);
    tools.tap_widget(page, "Room(Named)");
    tools.tap_widget(page, "Room(ShareLink)");
    tools.wait_until("window.shared?.url.endsWith('#test-room') && window.isAwake");

    // A drag that begins on Ready scrolls, where there is more to see, and does not press it.
    let [x, y] = page.widget("Room(Ready)");
    tools.drag_finger([x, y], [x, 1]);
    tools.drag_finger([x, height - 1], [x, 1]);
    assert!(page.widget("Join(Leave)")[1] < height - 22);
    tools.drag_finger([x, 1], [x, height - 1]);
    let replay = folder.path().join("match.coyote");
    let mut friend = server.peer(&format!("--fighter ranger --replay {}", replay.display()));
    page.wait_for("members: 2");
    tools.tap_widget(page, "Room(Ready)");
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
            && replay.inputs().iter().any(|inputs| is_all_at_once(&inputs[0]))
    );

    page.wait_for("keys: taken");
    let _friend = server.peer("");
    tools.tap_widget(page, "Room(Rematch)");
    page.wait_for("screen: Match");
    tools.tap_widget(page, "Open(Pause)");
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
        tools.tap_widget(page, "Open(Settings)");
        let mut picture_of = |name: &str| {
            tools.tap_widget(page, "Type(Name)");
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

#[test]
fn a_page_gets_over_a_lost_download_by_itself() {
    in_private_network(|| {
        for (file, loss) in [
            ("game.js", Loss::Unanswered),
            ("game_bg.wasm", Loss::Unanswered),
            ("game_bg.wasm", Loss::CutOff),
            ("server.txt", Loss::CutOff),
        ] {
            // Chromium itself may repeat a request that gets no answer, but only once.
            let host = DroppingHost::start(file, loss, 2);
            let mut page = Page::headless(&format!("{}?verbose&draw=off", host.origin));
            page.process.wait_for("screen: Title");
            assert_eq!(host.requests_for(file), 3, "{file}, {loss:?}");
        }
    });
}

#[test]
fn a_page_gives_up_a_download_after_three_retries_and_its_button_starts_afresh() {
    in_private_network(|| {
        let host = DroppingHost::start("game_bg.wasm", Loss::CutOff, 5);
        let (mut page, mut tools) =
            DevTools::open(&format!("{}?verbose&draw=off", host.origin), "");
        page.process.wait_for("The game could not be downloaded");
        assert_eq!(host.requests_for("game_bg.wasm"), 4);
        tools.tap("Enter");
        page.process.wait_for("screen: Title");
        assert_eq!(host.requests_for("game_bg.wasm"), 6);
    });
}

#[test]
fn a_script_that_the_browser_cannot_read_is_named_as_the_cause() {
    in_private_network(|| {
        let folder = TempDir::new().unwrap();
        Finished::of(Command::new("cp").arg("-r").arg(web_client().join(".")).arg(folder.path()));
        let package =
            fs::read_dir(folder.path().join("pkg")).unwrap().next().unwrap().unwrap().path();
        fs::write(package.join("text.js"), "export const text = /(?<</;").unwrap();
        fs::remove_file(package.join("text.js.gz")).unwrap();
        let mut server = Process::spawn(
            program("coyote-server").args(["--listen", "127.0.0.1:0", "--web"]).arg(folder.path()),
        );
        let cause = Page::headless(&server.wait_for("Play at "))
            .process
            .wait_for("The game could not start");
        assert!(cause.contains("SyntaxError") && cause.contains("Safari 15.4"), "{cause}");
    });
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
        page.process.wait_for("The game could not be downloaded");
        tools.wait_until("document.body.innerText.includes('could not be downloaded')");
        tools.call("Network.setBlockedURLs", json!({"urls": []}));
        tools.tap("Enter");
        page.process.wait_for("screen: Title");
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
        for id in ["Open(Local)", "Local(Start)"] {
            tools.click_widget(&mut page.process, id);
        }
        page.process.wait_for("cue: RoundStart");
    });
}
