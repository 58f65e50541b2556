//! What the page does around the game: sharing the keyboard, taking and keeping links, and
//! surviving a breakdown.

use coyote_tests::{DevTools, HUB, Lan, Loopback, Manner, Relay, TestServer, in_private_network};
use serde_json::json;

const CONTROL: u8 = 2;

#[test]
fn a_page_that_breaks_down_says_so_gives_its_seat_to_a_bot_and_can_take_it_back() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open(&server.link("bot&frames=100000&verbose"), "");
        page.process.wait_for("quality: High");
        page.process.widget("Room(Ready)");
        let mut friend = server.peer("--frames 100000");
        friend.wait_for("frame 60 is final");
        for (breakdown, cause, panics) in [
            (
                "game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
                "took its graphics away",
                false,
            ),
            // winit expects this to work, and so panics.
            ("requestAnimationFrame = () => { throw new Error() }", "of a fault in it", true),
        ] {
            tools.evaluate(breakdown);
            friend.wait_for("Seat 0 goes to a bot");
            tools.wait_until(&format!("document.body.innerText.includes({cause:?})"));
            if panics {
                page.process.wait_for("panicked at");
            }
            // Until the page has reloaded, each event that reaches a panicked game panics it again.
            page.process.wait_past_failures_for("The game has stopped");
            tools.tap("Enter");
            page.process.wait_for("quality: Low");
            friend.wait_for("Seat 0 is back");
        }
    });
}

#[test]
fn the_canvas_is_opaque_and_has_a_picture_at_either_quality() {
    in_private_network(|| {
        let server = TestServer::start();
        for quality in ["low", "high"] {
            let address = format!("{}?verbose&quality={quality}&training", server.origin);
            let (mut page, mut tools) = DevTools::open(&address, "");
            page.process.wait_for("drawn: ");
            tools.wait_until(
                "new Promise((resolve) => requestAnimationFrame(() => {
                    const gl = game.getContext('webgl2');
                    const bytes = new Uint8Array(4 * game.width * game.height);
                    gl.readPixels(0, 0, game.width, game.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
                    window.pixels = new Uint32Array(bytes.buffer);
                    resolve(pixels.some(Boolean));
                }))",
            );
            assert_eq!(tools.evaluate("pixels.filter((pixel) => pixel >>> 24 < 255).length"), 0);
            assert!(tools.evaluate("new Set(pixels).size").as_u64() > Some(2000));
        }
    });
}

#[test]
fn the_browser_keeps_its_own_keys_unless_the_player_has_bound_them() {
    in_private_network(|| {
        let script = r#"localStorage["coyote-clash/settings.json"] = '{"bindings": {"keyboard": {"dodge": "F6"}, "second_keys": {"dodge": "F7"}}}';
            addEventListener("keydown", (event) => window.lastKey = event, true);"#;
        let server = TestServer::start();
        let (mut page, mut tools) =
            DevTools::open(&format!("{}?training&verbose&quality=low", server.origin), script);
        page.process.wait_for("drawn: ");
        let browsers = [
            ("F5", 0),
            ("F11", 0),
            ("F12", 0),
            ("KeyL", CONTROL),
            ("KeyR", CONTROL),
            ("KeyT", CONTROL),
        ];
        let games = [("Space", 0), ("Tab", 0), ("ArrowDown", 0), ("KeyL", 0), ("F6", 0), ("F7", 0)];
        for (keys, is_swallowed) in [(browsers, false), (games, true)] {
            for (code, modifiers) in keys {
                tools.tap_with(code, modifiers);
                assert_eq!(
                    tools.evaluate("[lastKey.code, lastKey.defaultPrevented]"),
                    json!([code, is_swallowed])
                );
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
        let (mut page, mut tools) =
            DevTools::open(&server.link("verbose&quality=low"), like_safari);
        for id in ["Room(Named)", "Room(CopyLink)"] {
            tools.click_widget(&mut page.process, id);
        }
        page.process.wait_for("Link copied");
        let (link, shown) =
            (server.link("").replace('?', ""), "link.checkVisibility() && link.value");
        assert_eq!(tools.evaluate(&format!("[window.copied, {shown}]")), json!([link, link]));

        tools.evaluate("window.refuses = true");
        tools.tap("Enter");
        page.process.wait_for("Send the link by hand");
        assert_eq!(
            tools.evaluate(&format!("[document.activeElement.id, {shown}]")),
            json!(["link", link])
        );
        tools.tap("ArrowUp");
        assert_eq!(
            tools.evaluate(&format!("[document.activeElement.id, {shown}]")),
            json!(["game", false])
        );
    });
}

#[test]
fn a_mangled_link_leads_to_the_room_and_a_failure_leaves_it_in_the_address_bar() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut page, mut tools) = DevTools::open("about:blank", "");
        for (path, room) in [
            ("%23dfnd-dwvj-cwn4?OPTIONS", "#dfnd-dwvj-cwn4"),
            ("some/folder/dfnd-dwvj-cwn5?OPTIONS", "#dfnd-dwvj-cwn5"),
            ("?OPTIONS&again#den.", "#den"),
        ] {
            tools.evaluate(&format!(
                "location = '{}{}'",
                server.origin,
                path.replace("OPTIONS", "verbose&draw=off")
            ));
            page.process.wait_for("members: 1");
            assert_eq!(tools.evaluate("location.pathname + location.hash"), format!("/{room}"));
        }
        let _full: Vec<_> =
            (0..16).map(|_| Loopback(server.origin.clone()).join("busy").unwrap()).collect();
        tools.evaluate("location.hash = 'busy'");
        page.process.wait_for("the room is full");
        page.process.wait_for("screen: Disconnected");
        assert_eq!(tools.evaluate("location.hash"), "#busy");
    });
}

#[test]
fn a_page_that_stands_still_for_longer_than_the_server_waits_joins_late() {
    in_private_network(|| {
        let stall = r#"const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (bytes) {
                window.wakesAt ??= Date.now() + 11000;
                while (Date.now() < wakesAt);
                send.call(this, bytes);
            };"#;
        let server = TestServer::start();
        let (mut page, _tools) = DevTools::open(&server.link("bot&verbose&draw=off"), stall);
        let mut friend = server.peer("");
        friend.wait_for("frame 0 is final");
        page.process.wait_for("screen: Match");
    });
}

#[test]
fn a_page_hosts_on_the_internet_by_clicks_keeps_its_room_through_a_reload_and_joins_a_pasted_code()
{
    in_private_network(|| {
        let (mut lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        let (address, friends) = (lan.static_host(), lan.machine());
        lan.coturn();
        let lists = format!("via={}&ice=stun:{HUB}:3478", relay.url);
        let (mut page, mut tools) =
            DevTools::open(&format!("{address}?verbose&quality=low&{lists}"), "");
        for id in ["Open(Online)", "Join(HostOnInternet)"] {
            tools.click_widget(&mut page.process, id);
        }
        page.process.widget("Join(Agree)");
        assert!(relay.log().is_empty() && !page.process.tail().contains("HostHere"));
        tools.click_widget(&mut page.process, "Join(Agree)");
        tools.click_widget(&mut page.process, "Room(Named)");
        page.process.wait_for("Waiting for a friend");
        let link = tools.evaluate("location.href").as_str().unwrap().to_owned();
        let _friend = friends.peer(&link, "");
        page.process.wait_for("members: 2");
        tools.evaluate("location.reload()");
        page.process.wait_for("members: 2");
        page.process.widget("Pick(Browse(Arena))");

        for id in ["Join(Leave)", "Join(Leave)", "PasteLink"] {
            tools.click_widget(&mut page.process, id);
        }
        tools.wait_until("document.activeElement === link && !link.readOnly");
        let code = json!(link.split_once('#').unwrap().1);
        let paste =
            "link.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))";
        tools.evaluate(&format!(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', {code}); {paste}"
        ));
        page.process.wait_for("members: 2");
    });
}

#[test]
fn the_browsers_back_button_goes_back_in_the_game_and_the_name_box_keeps_what_it_shows() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut page, mut tools) =
            DevTools::open(&format!("{}?verbose&quality=low", server.origin), "");
        tools.click_widget(&mut page.process, "Open(Settings)");
        tools.click_widget(&mut page.process, "Type(Name)");
        tools.wait_until("entry.innerText.includes('Cancel')");
        tools.call("Input.insertText", json!({"text": "abcdefghijklmnopqrstuvwxyz"}));
        tools.wait_until("typed.value === 'abcdefghijklmnop'");
        tools.evaluate("entry.querySelector('button').click()");
        tools.wait_until(
            "localStorage['coyote-clash/settings.json']?.includes('abcdefghijklmnop') === true",
        );

        tools.evaluate("window.isSamePage = true; history.back()");
        page.process.wait_for("screen: Title");
        assert_eq!(tools.evaluate("window.isSamePage"), true);
    });
}
