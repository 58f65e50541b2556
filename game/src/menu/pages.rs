//! The title, local play, and the end of the lesson.

use bevy::prelude::*;

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Page, column};
use super::parts::{Guide, back_to};
use super::rules::rules_panel;
use crate::flow::{Driver, LessonAct, LocalAct, PickAct, Plan, Screen, Slot, Subject};
use crate::platform::IS_WEB;
use crate::scene::Portrait;
use crate::settings::Settings;
use crate::theme::UiLayout;
use crate::words::{self, titled, tr};

const FIGHT: Act = Act::Local(LocalAct::Start);

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Title, title);
    add_page(app, Screen::Local, local);
    add_page(app, Screen::Graduation, graduation);
}

fn title(settings: Res<Settings>, layout: Res<UiLayout>) -> Page {
    let open = |label, screen| Item::button(label, Act::Open(screen));
    let is_new = !settings.has_played && !settings.has_learned;
    let lesson = Item::button(tr!("learn"), Act::Lesson(LessonAct::Begin));
    let mut rows = column([
        Item::button(tr!("fight-now"), FIGHT),
        Item { value: is_new.then(|| tr!("start-here")), ..lesson },
    ]);
    let ways = [open(tr!("play-online"), Screen::Online), open(tr!("play-local"), Screen::Local)];
    // In landscape, a phone has room for two lines fewer.
    let is_low = layout.is_touch_landscape();
    rows.extend(if is_low { vec![ways.into()] } else { column(ways) });
    rows.push(vec![open(tr!("training"), Screen::Training), open(tr!("replays"), Screen::Replays)]);
    let mut last_row = vec![open(tr!("settings"), Screen::Settings)];
    if !IS_WEB {
        last_row.push(Item::button(tr!("quit"), Act::Quit));
    }
    rows.push(last_row);
    let heading =
        if is_low { vec!["COYOTE CLASH".into()] } else { vec!["COYOTE".into(), "CLASH".into()] };
    Page { heading, subheading: tr!("motto"), rows, ..default() }
}

fn local(plan: Res<Plan>, guide: Guide) -> Page {
    let card = |(seat, slot): (usize, &Slot)| {
        if slot.driver == Driver::Empty {
            return Item::card(tr!("add-fighter"), None, false, Act::Local(LocalAct::Driver(seat)));
        }
        let picture =
            guide.figure(&slot.fighter).map(|figure| Portrait::Figure(figure, plan.side(seat)));
        let facts =
            [titled(&slot.fighter)].into_iter().chain(slot.team.map(|_| words::team(slot.team)));
        let card = Item::card(
            guide.driver_name(slot.driver),
            picture,
            false,
            Act::Pick(PickAct::Browse(Subject::Seat(seat))),
        );
        Item { value: Some(Vec::from_iter(facts).join(" · ")), ..card }
    };
    let arena = plan.arena(&guide.library);
    let names = Vec::from_iter(plan.players(&guide.settings).map(|(name, _)| name));
    Page {
        heading: vec![tr!("heading-local")],
        subheading: tr!("local-about"),
        rows: vec![
            vec![
                Item::button(tr!("fight"), FIGHT),
                Item::aside(tr!("rules"), Act::Open(Screen::Rules)),
            ],
            plan.slots.iter().enumerate().map(card).collect(),
            vec![guide.arena_item(arena, &plan.ruleset())],
            vec![back_to(Screen::Title)],
        ],
        panels: vec![rules_panel(&plan.ruleset(), &names), guide.arena_panel(arena)],
        back: Some(Act::Open(Screen::Title)),
        ..default()
    }
}

fn graduation() -> Page {
    let rows = column([
        Item::button(tr!("fight-now"), FIGHT),
        Item::button(tr!("play-online"), Act::Open(Screen::Online)),
        back_to(Screen::Title),
    ]);
    let back = Some(Act::Open(Screen::Title));
    Page {
        heading: vec![tr!("heading-graduation")],
        subheading: tr!("graduation-about"),
        rows,
        back,
        ..default()
    }
}
