//! The real window under Xvfb.

use std::process::Command;

use coyote_core::{Event, Seat};
use coyote_mechanics::Fx;

use coyote_tests::{
    Display, Finished, HUB, Lan, Manner, Page, Relay, TestServer, in_private_network, program,
};
use serde_json::json;
use tempfile::TempDir;

use crate::online::{assert_agreed, idle_until, ready_room};

const SMALL: [u32; 2] = [640, 400];

#[test]
fn the_window_joins_a_room_and_real_keys_move_jump_and_hit() {
    in_private_network(|| {
        let server = TestServer::start();
        let link = server.link("");
        let mut target = [ready_room(&server)];
        idle_until(&mut target, |rooms| rooms[0].members().len() == 1);
        let (mut moved, mut jumped, mut hit) = (false, false, false);
        std::thread::scope(|scope| {
            let player = scope.spawn(|| {
                let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
                let mut game =
                    display.desktop(config.path(), &["--join", &link, "--quality", "low"]);
                game.wait_for("members: 2");
                game.process().widget("Room(Named)");
                display.xdotool("key Escape");
                game.process().widget("Room(Ready)");
                display.xdotool("key Return");
                game.wait_for("cue: RoundStart");
                game.repeat_until("key space", "cue: Jump { actor: Seat(1)");
                // In the first round of a first match, the guest starts west of the host.
                game.repeat_until("keydown d sleep 0.25 keyup d key j", "outcome: Hit");
                game.repeat_until("key space", "cue: Land");
            });
            // What counts is what the other peer sees, in frames that are final.
            idle_until(&mut target, |rooms| {
                for frame in
                    rooms[0].game_mut().map(|game| game.take_final_frames()).unwrap_or_default()
                {
                    moved |= frame.state.fighter(Seat::ALL[1]).position().x > Fx::int(-2);
                    jumped |= frame.events.iter().any(
                        |event| matches!(event, Event::Jump { actor, .. } if actor.index() == 1),
                    );
                    hit |= frame
                        .events
                        .iter()
                        .any(|event| matches!(event, Event::Hit(hit) if hit.actor.index() == 1 && hit.damage > 0));
                }
                player.is_finished()
            });
        });
        assert_eq!((moved, jumped, hit), (true, true, true));
    });
}

#[test]
fn the_window_hosts_a_browser_with_no_other_process() {
    in_private_network(|| {
        let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
        let mut game = display.desktop(config.path(), &["--quality", "low", "--frames", "720"]);
        game.click("Open(Online)");
        game.click("Join(HostHere)");
        let link = game.wait_for("room: ");
        assert!(link.starts_with("http://10.77.0.1:3536/#"), "{link} is no LAN link");
        let mut page = Page::headless(&link.replace('#', "?bot&draw=off#"));
        game.wait_for("members: 2");
        game.click("Room(Named)");
        game.click("Room(Ready)");
        assert_agreed(720, &mut [&mut page.process, game.process()]);
    });
}

#[test]
fn a_copied_link_can_be_pasted_to_join() {
    in_private_network(|| {
        let (server, display, config) =
            (TestServer::start(), Display::start(SMALL), TempDir::new().unwrap());
        let mut game =
            display.desktop(config.path(), &["--quality", "low", "--join", &server.link("")]);
        game.click("Room(Named)");
        game.click("Room(CopyLink)");
        game.wait_for("Link copied");
        game.click("Join(Leave)");
        game.click("PasteLink");
        assert_eq!(game.wait_for("room: "), server.link("").replace('?', ""));
        game.wait_for("Nobody is here");
    });
}

#[test]
fn a_player_finishes_a_match_against_a_bot_and_starts_a_rematch() {
    in_private_network(|| {
        let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
        let mut game =
            display.desktop(config.path(), &["--quality", "low", "--round-seconds", "4"]);
        game.click("Open(Local)");
        game.process().widget("Local(Start)");
        display.xdotool("key Return");
        game.wait_for("screen: Match");
        game.repeat_until("key k", "cue: Attack { actor: Seat(0)");
        game.wait_for("cue: MatchEnd");
        game.click("Local(Start)");
        game.wait_for("screen: Match");
        game.wait_for("cue: RoundStart { round: 1 }");
    });
}

#[test]
fn a_display_or_a_graphics_driver_that_does_not_work_gets_a_plain_message() {
    in_private_network(|| {
        let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
        let start = |name: &str| {
            let mut game = program("coyote-clash");
            game.env("WGPU_BACKEND", "vulkan")
                .env("VK_ICD_FILENAMES", config.path().join("none.json"));
            Finished::of(game.arg("--config").arg(config.path()).env("DISPLAY", name))
        };
        start("").assert_fails(1, &["there is no display"]);
        start(":59000").assert_fails(1, &["the display :59000 does not answer"]);
        start(display.name()).assert_fails(1, &["there is no graphics driver"]);
        let mut game = program("coyote-clash");
        game.arg("--config")
            .arg(config.path())
            .env("XDG_RUNTIME_DIR", config.path())
            .env("WAYLAND_DISPLAY", "gone");
        Finished::of(game.env_remove("DISPLAY"))
            .assert_fails(1, &["the display gone does not answer"]);
    });
}

#[test]
fn on_wayland_with_no_x_server_the_window_is_drawn_and_takes_clicks_and_keys() {
    in_private_network(|| {
        let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
        let _compositor = display.weston(config.path());
        let mut game = display.desktop_with(config.path(), |game| {
            game.env("XDG_RUNTIME_DIR", config.path()).env("WAYLAND_DISPLAY", "wayland");
            game.env_remove("DISPLAY").args(["--quality", "low"])
        });
        game.click("Open(Local)");
        game.wait_for("screen: Local");
        display.xdotool("mousemove 630 5");
        let pixels = game.pixels_of("Local(Start)");
        assert!(
            pixels.iter().filter(|pixel| *pixel == "#FFB340").count() > pixels.len() / 2,
            "{pixels:?}"
        );
        display.xdotool("key Return");
        game.wait_for("cue: RoundStart");
        game.repeat_until("key space", "cue: Jump { actor: Seat(0)");
    });
}

#[test]
fn a_click_counts_where_it_was_made_though_the_pointer_moves_on_within_the_frame() {
    in_private_network(|| {
        let (display, config) = (Display::start(SMALL), TempDir::new().unwrap());
        let mut game = display.desktop(config.path(), &["--quality", "low"]);
        let [x, y] = game.process().widget("Open(Local)");
        let [quit_x, quit_y] = game.process().widget("Quit");
        let id = game.process().id().to_string();
        let signal = |name| Finished::of(Command::new("sh").args(["-c", "kill -$0 $1", name, &id]));
        // While the game is stopped, its input piles up as it does during a slow frame.
        assert_eq!(signal("STOP").status, Some(0));
        display.xdotool(&format!("mousemove {x} {y} click 1 mousemove {quit_x} {quit_y}"));
        assert_eq!(signal("CONT").status, Some(0));
        game.wait_for("screen: Local");
    });
}

#[test]
fn the_controls_show_what_a_french_keyboard_has_on_its_keys() {
    in_private_network(|| {
        let display = Display::start(SMALL);
        let key_for_up = |country, key| {
            let config = TempDir::new().unwrap();
            let settings = json!({"quality": "low", "bindings": {"keyboard": {"up": key}}});
            std::fs::write(config.path().join("settings.json"), settings.to_string()).unwrap();
            display.set_layout(country);
            let mut game = display.desktop(config.path(), &[]);
            ["Open(Settings)", "Open(Controls)"].into_iter().for_each(|id| game.click(id));
            game.pixels_of("Rebind(Keyboard, Up)")
        };
        let french = key_for_up("fr", "KeyW");
        assert!(french == key_for_up("us", "KeyZ") && french != key_for_up("us", "KeyW"));
    });
}

#[test]
fn the_windows_links_name_a_published_page_or_a_tunnel_when_it_is_given_them() {
    in_private_network(|| {
        let (mut lan, relay, config) =
            (Lan::start(), Relay::start(Manner::Honest), TempDir::new().unwrap());
        let lists = json!({"format": 1, "relays": [relay.url], "ice": [], "page": "https://pages.example/clash/"});
        std::fs::write(config.path().join("internet.json"), lists.to_string()).unwrap();
        let (display, friends) = (Display::start(SMALL), lan.machine());
        let mut game = display.desktop(
            config.path(),
            &["--quality", "low", "--public-url", &format!("http://{HUB}:3536")],
        );
        ["Open(Online)", "Join(HostHere)"].into_iter().for_each(|id| game.click(id));
        // The first friend stays, so leaving that room takes a second click.
        let mut guests = Vec::new();
        for (start, clicks) in [
            (format!("http://{HUB}:3536/#"), &[][..]),
            (
                "https://pages.example/clash/#net1_".to_owned(),
                &[
                    "Room(Named)",
                    "Join(Leave)",
                    "Join(Leave)",
                    "Join(HostOnInternet)",
                    "Join(Agree)",
                ],
            ),
        ] {
            assert!(relay.log().is_empty(), "a room on this network contacts nobody");
            clicks.iter().for_each(|id| game.click(id));
            let link = game.wait_for("room: ");
            assert!(link.starts_with(&start), "{link}");
            guests.push(friends.peer(&link, ""));
            game.wait_for("members: 2");
        }
    });
}
