//! Modes, items and arenas that act, from the host's menu to a guest's screen.

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_core::{Goal, Mode, Phase};
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::menus::Hand;
use super::online::{client, joining, run_until};
use super::{Harness, launch};
use crate::flow::{LabAction, LocalAction, RoomAction, RuleAction, Screen};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::platform::Launch;
use crate::scene::fighter::FighterModel;
use crate::scene::platforms::PlatformModel;

const PAGE: &str = include_str!("../../../docs/content.md");

fn is_fighting(client: &Harness) -> bool {
    client.screen() == Screen::Match && client.view().phase == Phase::Fight
}

#[test]
fn a_guest_sees_the_hosts_rules_before_it_is_ready_and_then_plays_by_them() {
    let (network, configs) = (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()));
    let mut clients = vec![client(&network, &configs[0], "Host")];
    run_until(&mut clients, |clients| clients[0].shows("On this device"));
    clients.push(client(&network, &configs[1], "Guest"));
    run_until(&mut clients, |clients| {
        clients[1].shows("Rounds: first to 2, no items") && clients[0].shows("Guest")
    });
    clients[1].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Ready));
    clients[0].choose(Hand::Keyboard, MenuAction::Open(Screen::Rules));
    use RuleAction::{FriendlyFire, Handicap, Items, Length, Mode};
    for action in [Mode, Mode, Mode, Length, Items, FriendlyFire, Handicap { seat: 1, players: 2 }]
    {
        clients[0].choose(Hand::Keyboard, MenuAction::Rule(action));
    }
    clients[0].choose(Hand::Keyboard, MenuAction::Open(Screen::Lobby));
    run_until(&mut clients, |clients| {
        clients[1].shows("Hill: hold 30 s, items, friendly fire, Guest has 85% health")
    });
    assert!(clients[1].shows("Ready up again"));
    clients
        .iter_mut()
        .for_each(|client| _ = client.choose(Hand::Keyboard, MenuAction::Room(RoomAction::Ready)));
    run_until(&mut clients, |clients| clients.iter().all(is_fighting));
    let rules = clients[1].display().setup().rules().clone();
    assert_eq!(
        (rules.options.goal, rules.options.friendly_fire, rules.items.is_empty()),
        (Goal::Hill(1800), true, false)
    );
    assert_eq!(
        Vec::from_iter(clients[1].view().fighters.iter().map(|fighter| fighter.health)),
        [100, 85]
    );
    assert!(clients[1].shows("0/30"));
}

#[test]
fn each_local_match_has_its_own_seed_and_three_play_for_lives_with_their_knockouts_counted() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.terms.players = 3;
    let mut harness = Harness::new(config.path(), options);
    let first = harness.display().setup().rules().clone();
    assert_eq!(first.options.goal, Goal::Lives(3));
    harness.wait_until(Duration::from_millis(100), |harness| harness.shows(" knocks out "));
    harness.wait_until(Duration::from_millis(200), |harness| harness.shows("KOs"));
    assert!(harness.view().fighters.iter().any(|fighter| fighter.knockouts > 0));
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_ne!(harness.display().setup().rules().seed, first.seed);
}

#[test]
fn a_tour_draws_each_rounds_own_platforms() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.ask_for(Some(Mode::Rounds), true, true);
    let (mut harness, mut unseen) =
        (Harness::new(config.path(), options), Content::stock().arena_names().join(" "));
    for _ in 0..20_000 {
        harness.frame(Duration::from_millis(200));
        let drawn =
            harness.app.world_mut().query::<&PlatformModel>().iter(harness.app.world()).count();
        let (name, arena) = harness.display().arena();
        assert_eq!(drawn, arena.platforms.len(), "{name}");
        if harness.view().round > 1 {
            unseen = unseen.replace(name, "");
        }
        if unseen.trim().is_empty() {
            return;
        }
    }
    panic!("no later round was in {unseen}");
}

/// A content folder with the arena and the item of the page's walk-through.
fn workshop() -> TempDir {
    let (folder, section) =
        (TempDir::new().unwrap(), PAGE.split_once("## Add an arena and an item\n").unwrap().1);
    let mut blocks = section.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap());
    let stock = [
        ("tuning.ron", include_str!("../../../assets/tuning.ron")),
        ("fighters/duelist.ron", include_str!("../../../assets/fighters/duelist.ron")),
    ];
    for (file, text) in stock
        .into_iter()
        .chain(["arenas/volcano.ron", "items/chili.ron"].map(|file| (file, blocks.next().unwrap())))
    {
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::write(folder.path().join(file), text).unwrap();
    }
    folder
}

fn with_content(folder: &TempDir, config: &TempDir, options: Options) -> Launch {
    let (content, content_folder) =
        (Content::from_dir(folder.path()).unwrap(), Some(folder.path().into()));
    Launch { content, content_folder, ..launch(config.path(), options) }
}

#[test]
fn the_pages_arena_and_item_pass_the_check_and_reload_in_training() {
    let (folder, config) = (workshop(), TempDir::new().unwrap());
    let report = coyote_lab::check_content(Some(folder.path())).unwrap();
    assert!(report.errors.is_empty() && report.warnings.is_empty(), "{report}");
    let mut harness = Harness::launch(with_content(&folder, &config, default()), |_| {});
    [LabAction::Items, LabAction::Train]
        .into_iter()
        .for_each(|action| harness.activate(MenuAction::Lab(action)));
    for (file, from, to) in [
        ("arenas/volcano.ron", "spring: 16", "spring: 19.5"),
        ("items/chili.ron", "uses: 3", "uses: 11"),
    ] {
        let path = folder.path().join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
        harness.frames(60);
    }
    let rules = harness.display().setup().rules();
    assert_eq!(rules.arena.platforms[1].spring.map(|speed| speed.to_num()), Some(19.5));
    assert_eq!(rules.items[0].item.weapon.as_ref().map(|weapon| weapon.uses), Some(11));
}

#[test]
fn a_guest_with_the_stock_content_plays_in_that_arena_with_that_item() {
    let (network, folder, configs) =
        (MemoryNetwork::new(0), workshop(), [(); 2].map(|()| TempDir::new().unwrap()));
    let mut options =
        Options { bot: true, join: Some("http://memory/#den".parse().unwrap()), ..default() };
    options.ask_for(Some(Mode::Hill), true, false);
    let host = Harness::launch(with_content(&folder, &configs[0], options), |app| {
        _ = app.insert_resource(joining(network.clone()))
    });
    let mut clients = vec![host];
    run_until(&mut clients, |clients| clients[0].shows("On this device"));
    clients.push(Harness::in_room(&network, configs[1].path(), Options { bot: true, ..default() }));
    run_until(&mut clients, |clients| is_fighting(&clients[1]) && clients[1].shows("Chili ×3"));
    let (name, arena) = clients[1].display().arena();
    assert_eq!((name, arena.platforms.len(), arena.hazards.len()), ("volcano", 2, 1));
}

#[test]
fn a_rider_is_drawn_on_its_platform_between_ticks() {
    let (folder, config) = (workshop(), TempDir::new().unwrap());
    let path = folder.path().join("arenas/volcano.ron");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace("(at: (-3, 0, 2)", "(at: (-4.5, 0, -5.5)"),
    )
    .unwrap();
    let mut harness = Harness::launch(
        with_content(&folder, &config, Options { training: true, ..default() }),
        |_| {},
    );
    let mut highest = 0.0_f32;
    for _ in 0..500 {
        harness.frame(Duration::from_millis(7));
        let world = harness.app.world_mut();
        let lift = world
            .query::<(&PlatformModel, &Transform)>()
            .iter(world)
            .find(|(moving, _)| moving.0 == 0)
            .unwrap()
            .1
            .translation
            .y;
        let feet = world
            .query::<(&FighterModel, &Transform)>()
            .iter(world)
            .find(|(rig, _)| rig.seat.index() == 0)
            .unwrap()
            .1
            .translation
            .y;
        assert!((feet - lift).abs() < 0.002, "{feet} on a lift at {lift}");
        highest = highest.max(lift);
    }
    assert!(highest > 2.0);
}
