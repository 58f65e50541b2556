//! What the page does around the game: sharing the keyboard, copying the link and surviving a breakdown.

use coyote_tests::{DevTools, TestServer, in_private_network};
use serde_json::json;

const CONTROL: u8 = 2;

#[test]
fn a_page_that_breaks_down_says_so_gives_its_seat_to_a_bot_and_can_take_it_back() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open(&server.link("bot&verbose&quality=low"), "");
        page.process.widget("Room(Ready)");
        let mut friend = server.peer("--frames 100000");
        friend.wait_for("frame 60 is final");
        for (breakdown, cause) in [
            ("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()", "took its graphics away"),
            // winit expects this to work, and so panics.
            ("requestAnimationFrame = () => { throw new Error() }", "of a fault in it"),
        ] {
            tools.evaluate(breakdown);
            friend.wait_for("Seat 0 has left");
            tools.wait_until(&format!("document.body.innerText.includes({cause:?})"));
            tools.tap("Enter");
            friend.wait_for("Seat 0 is back");
        }
    });
}

#[test]
fn the_browser_keeps_its_own_keys_unless_the_player_has_bound_them() {
    in_private_network(|| {
        let script = r#"localStorage["coyote-clash/settings.json"] = '{"bindings": {"keyboard": {"dodge": "F6"}}}';
            addEventListener("keydown", (event) => window.lastKey = event, true);"#;
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open(&format!("{}?training&verbose&quality=low", server.origin), script);
        page.process.wait_for("drawn: ");
        let browsers = [("F5", 0), ("F11", 0), ("F12", 0), ("KeyL", CONTROL), ("KeyR", CONTROL)];
        let games = [("Space", 0), ("Tab", 0), ("ArrowDown", 0), ("KeyL", 0), ("F6", 0)];
        for (keys, is_swallowed) in [(browsers, false), (games, true)] {
            for (code, modifiers) in keys {
                tools.tap_with(code, modifiers);
                assert_eq!(tools.evaluate("[lastKey.code, lastKey.defaultPrevented]"), json!([code, is_swallowed]));
            }
        }
    });
}

#[test]
fn the_link_is_shown_and_is_copied_by_a_browser_that_copies_only_a_selection() {
    in_private_network(|| {
        let like_safari = r#"const copy = document.execCommand.bind(document);
            const selected = ({ value, selectionStart, selectionEnd }) => value?.slice(selectionStart, selectionEnd);
            document.execCommand = (name) => !selected(document.activeElement) || window.refuses || copy(name);
            addEventListener("copy", () => window.copied = selected(document.activeElement));"#;
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open(&server.link("verbose&quality=low"), like_safari);
        tools.click(page.process.widget("Room(CopyLink)"));
        page.process.wait_for("Link copied");
        let (link, shown) = (server.link("").replace('?', ""), "link.checkVisibility() && link.value");
        assert_eq!(tools.evaluate(&format!("[window.copied, {shown}]")), json!([link, link]));

        tools.evaluate("window.refuses = true");
        tools.tap("Enter");
        page.process.wait_for("Send the link by hand");
        assert_eq!(tools.evaluate(&format!("[document.activeElement.id, {shown}]")), json!(["link", link]));
        tools.tap("ArrowUp");
        assert_eq!(tools.evaluate(&format!("[document.activeElement.id, {shown}]")), json!(["game", false]));
    });
}
