//! Every screen is laid out with the real fonts, at each size and in each language, and no text
//! overlaps, is cut off or breaks inside a word.

use std::time::Duration;

use bevy::prelude::*;
use bevy::text::TextLayoutInfo;
use coyote_bot::Level;
use coyote_core::Phase;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::Harness;
use super::inspection::{SCREENS, SMALL_PHONES};
use super::online::run_until;
use crate::flow::{
    HostAction, JoinAction, LabAction, LessonAction, LocalAction, Online, PickAction, PickTarget,
    PlayerKind, ReplayAction, RoomAction, Screen,
};
use crate::hud::{Banner, NamePlate};
use crate::menu::{MenuAction, TextField};
use crate::options::Options;
use crate::words::Language;

const NAMES: [&str; 5] = ["José", "하늘", "Дима", "さくら", "سارة"];
/// A name of the greatest length.
const LONG_NAME: &str = "Maximiliansdaugh";

fn every_screen_in(language: Language) {
    let (network, config, mut flaws) = (MemoryNetwork::new(0), TempDir::new().unwrap(), Vec::new());
    let mut options =
        Options { language: Some(language), name: Some(LONG_NAME.into()), ..default() };
    options.terms.round_frames = Some(420);
    let mut harness = Harness::laid_out(&config, options, &network);
    for (seat, slot) in harness.config().slots.iter_mut().enumerate().skip(1) {
        (slot.player_kind, slot.team) = (PlayerKind::Bot(Level::Hard), (seat > 1).then_some(1));
    }
    let screens = [
        Screen::Title,
        Screen::Settings,
        Screen::Comfort,
        Screen::Controls,
        Screen::Online,
        Screen::Training,
        Screen::LessonComplete,
        Screen::Gauntlet,
        Screen::Rules,
        Screen::Local,
    ];
    let rest = [
        MenuAction::Type(TextField::Name),
        MenuAction::Pick(PickAction::Browse(PickTarget::Arena)),
        MenuAction::Pick(PickAction::Browse(PickTarget::Seat(0))),
        MenuAction::Join(JoinAction::HostOnInternet),
        MenuAction::Lesson(LessonAction::Begin),
        MenuAction::Lesson(LessonAction::SkipTask),
        MenuAction::Lab(LabAction::Train),
        MenuAction::Open(Screen::Pause),
        MenuAction::Lab(LabAction::Practise),
        MenuAction::Local(LocalAction::Start),
        MenuAction::Open(Screen::Pause),
        MenuAction::Open(Screen::Moves),
    ];
    for action in screens.map(MenuAction::Open).into_iter().chain(rest) {
        harness.activate(action);
        harness.inspect(&mut flaws, &format!("{action:?}"));
    }
    harness.activate(MenuAction::Open(Screen::Match));
    harness.wait_until(Duration::from_millis(250), |harness| harness.screen() == Screen::Results);
    for action in [
        MenuAction::SkipKillCam,
        MenuAction::Open(Screen::Replays),
        MenuAction::Replay(ReplayAction::Play(0)),
        MenuAction::Open(Screen::Pause),
    ] {
        harness.activate(action);
        harness.inspect(&mut flaws, &format!("{action:?} after the match"));
    }

    network.edit_faults(|faults| faults.clock_error = 7200);
    for action in [JoinAction::TestConnection, JoinAction::Agree] {
        harness.activate(MenuAction::Join(action));
    }
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("120"));
    harness.inspect(&mut flaws, "the connection's test");

    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

/// A host in a room with two friends and a bot. The host is the first of them.
fn full_room(language: Language, configs: &[TempDir; 3]) -> Vec<Harness> {
    let (network, join) = (MemoryNetwork::new(0), "http://memory/#den".parse().ok());
    let mut options =
        Options { language: Some(language), name: Some(LONG_NAME.into()), ..default() };
    options.terms.round_frames = Some(420);
    let mut clients =
        vec![Harness::laid_out(&configs[0], Options { join, ..options.clone() }, &network)];
    clients[0].frames(60);
    clients[0].activate(MenuAction::Host(HostAction::Bots));
    clients.extend((1..3).map(|place| {
        let options = Options { bot: true, name: Some(NAMES[place].into()), ..options.clone() };
        Harness::in_room(&network, configs[place].path(), options)
    }));
    run_until(&mut clients, |clients| clients[0].shows(NAMES[1]) && clients[0].shows(NAMES[2]));
    clients
}

fn every_screen_of_a_room_in(language: Language) {
    let (configs, mut flaws) = ([(); 3].map(|()| TempDir::new().unwrap()), Vec::new());
    let mut clients = full_room(language, &configs);
    let friend = clients[0].get::<Online>().room.members()[1].peer;
    for action in [
        MenuAction::Open(Screen::Name),
        MenuAction::Open(Screen::Seats),
        MenuAction::Host(HostAction::Manage(friend)),
        MenuAction::Open(Screen::Rules),
        MenuAction::Join(JoinAction::Leave),
        MenuAction::Open(Screen::Lobby),
    ] {
        clients[0].activate(action);
        clients[0].inspect(&mut flaws, &format!("{action:?}"));
    }
    clients[0].activate(MenuAction::Room(RoomAction::Ready));
    run_until(&mut clients, |clients| clients[0].screen() == Screen::Match);
    clients[0].inspect(&mut flaws, "the match");
    for screen in [Screen::Pause, Screen::Results, Screen::Lobby] {
        if screen == Screen::Results {
            run_until(&mut clients, |clients| clients[0].screen() == screen);
        } else {
            clients[0].activate(MenuAction::Open(screen));
        }
        clients[0].activate(MenuAction::SkipKillCam);
        clients[0].inspect(&mut flaws, &format!("{screen:?} after the start"));
    }
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn in_a_room_nothing_overlaps_or_is_cut_off() {
    Language::ALL.into_iter().for_each(every_screen_of_a_room_in);
}

#[test]
fn a_small_phones_lobby_shows_the_others_the_rules_and_ready_with_no_scrolling() {
    let configs = [(); 3].map(|()| TempDir::new().unwrap());
    let mut host = full_room(Language::English, &configs).remove(0);
    for size in [SMALL_PHONES[0], SMALL_PHONES[1]] {
        host.resize((size, true));
        for words in [NAMES[1], NAMES[2], "Normal bot", "3 lives", "Ready up"] {
            let is_in_sight = host.ink_of(words).is_some_and(|ink| ink.max.y < size.y);
            assert!(is_in_sight, "{words} at {size}, among {:?}", host.texts());
        }
    }
}

#[test]
fn in_english_nothing_overlaps_or_is_cut_off() {
    every_screen_in(Language::English);
}

#[test]
fn in_korean_nothing_overlaps_or_is_cut_off() {
    every_screen_in(Language::Korean);
}

#[test]
fn text_that_is_too_long_is_noticed() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness
        .app
        .world_mut()
        .spawn((crate::theme::text(&"W".repeat(40), 900.0, Color::WHITE), TextLayout::no_wrap()));
    let squeezed =
        (TextLayout::linebreak(LineBreak::WordOrCharacter), Node { width: px(50), ..default() });
    harness.app.world_mut().spawn((crate::theme::text("damage", 20.0, Color::WHITE), squeezed));
    harness.resize(SCREENS[3]);
    let flaws = harness.flaws(SCREENS[3].0).join("\n");
    assert!(
        ["is cut off", "covers", "is broken"].iter().all(|flaw| flaws.contains(flaw)),
        "{flaws}"
    );
}

#[test]
fn each_letter_of_a_name_in_any_script_has_a_glyph_of_its_own() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness.activate(MenuAction::Open(Screen::Settings));
    for name in NAMES {
        harness.settings().name = name.into();
        harness.resize(SCREENS[3]);
        let text = harness.seen().into_iter().find(|text| text.words.contains(name)).unwrap();
        let glyphs = &harness.app.world().get::<TextLayoutInfo>(text.entity).unwrap().glyphs;
        let shapes =
            glyphs.iter().map(|glyph| &glyph.atlas_info).filter(|info| info.rect.width() > 2.0);
        // A letter that no font has is drawn as one box, again and again.
        let shapes = std::collections::BTreeSet::from_iter(
            shapes.map(|info| format!("{:?} {:?}", info.texture, info.rect)),
        );
        assert_eq!(shapes.len(), name.chars().count(), "{name} needs a font on this system");
    }
}

#[test]
fn in_a_small_window_names_are_legible_and_the_countdown_covers_none() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness
        .config()
        .slots
        .iter_mut()
        .skip(1)
        .for_each(|slot| slot.player_kind = PlayerKind::Bot(Level::Easy));
    harness.resize(SCREENS[2]);
    for arena in coyote_content::Content::stock().arena_names() {
        harness.config().terms.arena = Some(arena.into());
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.frames(20);
        assert_eq!(harness.view().phase, Phase::Countdown);
        let (seen, world) = (harness.seen(), harness.app.world_mut());
        let banner = world.query_filtered::<Entity, With<Banner>>().single(world).unwrap();
        let names: Vec<_> = world.query_filtered::<Entity, With<NamePlate>>().iter(world).collect();
        let ink = |words| seen.iter().find(|text| text.words == words).unwrap().ink;
        let covered = harness.place_of(banner).union(ink("3 lives each"));
        assert!(
            names.len() == 4
                && names.iter().all(|name| harness.place_of(*name).intersect(covered).is_empty()),
            "{arena}"
        );
        assert!(ink("YOU").height() >= 9.0);
    }
}

#[test]
fn four_players_awards_fit_a_small_phone_with_every_word_whole() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.terms.players = 4;
    let mut harness = Harness::laid_out(&config, options, &MemoryNetwork::new(0));
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("Rematch"));
    harness.resize((SMALL_PHONES[1], true));
    let page = harness.get::<crate::menu::OpenPage>().0.as_ref().unwrap();
    assert!(page.panels[0].lines.iter().any(|line| !line.note.is_empty()));
    assert_eq!(harness.flaws(SMALL_PHONES[1]), [""; 0]);
}
