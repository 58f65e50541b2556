//! The title, local play, and the end of the lesson.

use bevy::prelude::*;

use super::action::MenuAction;
use super::page::{Item, Page, column};
use super::parts::{PageContext, back_to};
use super::registry::add_page;
use super::rules_text::rules_panel;
use crate::flow::{
    LessonAction, LocalAction, MatchConfig, PickAction, PickTarget, PlayerKind, Screen, Slot,
};
use crate::platform::IS_WEB;
use crate::scene::Portrait;
use crate::settings::Settings;
use crate::theme::UiLayout;
use crate::words::{self, display_name, tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Title, title);
    add_page(app, Screen::Local, local);
    add_page(app, Screen::LessonComplete, lesson_complete);
}

fn fight_now(config: &MatchConfig) -> Item {
    let button = Item::button(tr!("fight-now"), MenuAction::Local(LocalAction::Quick));
    Item { value: Some(variant_text("bot", config.bot_level())), ..button }
}

fn title(settings: Res<Settings>, config: Res<MatchConfig>, layout: Res<UiLayout>) -> Page {
    let open = |label, screen| Item::button(label, MenuAction::Open(screen));
    let is_new = !settings.has_played && !settings.has_learned;
    let lesson = Item::button(tr!("learn"), MenuAction::Lesson(LessonAction::Begin));
    let mut rows =
        column([fight_now(&config), Item { value: is_new.then(|| tr!("start-here")), ..lesson }]);
    let online = open(tr!("play-online"), Screen::Online);
    let here =
        vec![open(tr!("play-local"), Screen::Local), open(tr!("gauntlet"), Screen::Gauntlet)];
    // In landscape, a phone has room for two lines fewer.
    let is_short = layout.is_touch_landscape();
    rows.extend(if is_short {
        vec![[vec![online], here].concat()]
    } else {
        vec![vec![online], here]
    });
    rows.push(vec![open(tr!("training"), Screen::Training), open(tr!("replays"), Screen::Replays)]);
    let mut last_row = vec![open(tr!("settings"), Screen::Settings)];
    if !IS_WEB {
        last_row.push(Item::button(tr!("quit"), MenuAction::Quit));
    }
    rows.push(last_row);
    let heading =
        if is_short { vec!["COYOTE CLASH".into()] } else { vec!["COYOTE".into(), "CLASH".into()] };
    Page { heading, subheading: tr!("motto"), rows, ..default() }
}

fn local(config: Res<MatchConfig>, context: PageContext) -> Page {
    let card = |(seat, slot): (usize, &Slot)| {
        if slot.player_kind == PlayerKind::Empty {
            return Item::card(
                tr!("add-fighter"),
                None,
                false,
                MenuAction::Local(LocalAction::PlayerKind(seat)),
            );
        }
        let picture =
            context.look_name(&slot.fighter).map(|look| Portrait::Figure(look, config.side(seat)));
        let facts = [display_name(&slot.fighter)]
            .into_iter()
            .chain(slot.team.map(|_| words::team(slot.team)));
        let card = Item::card(
            context.player_kind_name(slot.player_kind),
            picture,
            false,
            MenuAction::Pick(PickAction::Browse(PickTarget::Seat(seat))),
        );
        Item { value: Some(Vec::from_iter(facts).join(" · ")), ..card }
    };
    let arena = config.arena(&context.library);
    let names = Vec::from_iter(config.players(&context.settings).map(|(name, _)| name));
    Page {
        heading: vec![tr!("heading-local")],
        subheading: tr!("local-about"),
        rows: vec![
            vec![
                Item::button(tr!("fight"), MenuAction::Local(LocalAction::Start)),
                Item::narrow_button(tr!("rules"), MenuAction::Open(Screen::Rules)),
            ],
            config.slots.iter().enumerate().map(card).collect(),
            vec![context.arena_item(arena, &config.ruleset())],
            vec![back_to(Screen::Title)],
        ],
        panels: vec![rules_panel(&config.ruleset(), &names), context.arena_panel(arena)],
        back: Some(MenuAction::Open(Screen::Title)),
        ..default()
    }
}

fn lesson_complete(config: Res<MatchConfig>) -> Page {
    let rows = column([
        fight_now(&config),
        Item::button(tr!("play-online"), MenuAction::Open(Screen::Online)),
        back_to(Screen::Title),
    ]);
    let back = Some(MenuAction::Open(Screen::Title));
    Page {
        heading: vec![tr!("heading-graduation")],
        subheading: tr!("graduation-about"),
        rows,
        back,
        ..default()
    }
}
