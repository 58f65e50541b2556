//! The page on which a fighter or an arena is picked from pictures.

use bevy::prelude::*;

use super::act::Act;
use super::book::{OpenPage, add_page};
use super::cursor::Cursor;
use super::page::{Item, Page, column};
use super::parts::{Guide, back_to, page_turner};
use crate::flow::{Gallery, LocalAct, PickAct, Plan, Screen, Subject};
use crate::scene::Portrait;
use crate::words::{self, titled, tr};

const ACROSS: usize = 3;

const LOW_ACROSS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Gallery, gallery);
}

fn gallery(
    gallery: Res<Gallery>,
    plan: Res<Plan>,
    (open, cursor): (Res<OpenPage>, Res<Cursor>),
    guide: Guide,
) -> Page {
    let Gallery { subject, from, page } = *gallery;
    let choices = subject.choices(&guide.library);
    let current = guide.picks.of(subject);
    let mut rows = Vec::new();
    let side = match subject {
        Subject::Seat(seat) => {
            rows = column([
                Item::choice(
                    tr!("played-by"),
                    guide.driver_name(plan.slots[seat].driver),
                    Act::Local(LocalAct::Driver(seat)),
                ),
                Item::choice(
                    tr!("team-choice"),
                    words::team(plan.slots[seat].team),
                    Act::Local(LocalAct::Team(seat)),
                ),
            ]);
            plan.side(seat)
        }
        Subject::Foe | Subject::Guest(_) => 1,
        Subject::Own | Subject::Arena => 0,
    };
    let card = |(place, name): (usize, &&str)| {
        let picture = match subject {
            Subject::Arena => Some(Portrait::Arena((*name).to_owned())),
            _ => guide.figure(name).map(|figure| Portrait::Figure(figure, side)),
        };
        Item::card(titled(name), picture, *name == current, Act::Pick(PickAct::Take(place)))
    };
    let pages = choices.len().div_ceil(subject.per_page());
    let page = page.min(pages - 1);
    let mut cards: Vec<_> = choices
        .iter()
        .enumerate()
        .skip(page * subject.per_page())
        .take(subject.per_page())
        .map(card)
        .collect();
    let across = if guide.layout.is_touch_landscape() { LOW_ACROSS } else { ACROSS };
    cards.resize(
        cards.len().next_multiple_of(across),
        Item { card: Some(false), ..Item::label("", None) },
    );
    rows.extend(cards.chunks(across).map(<[Item]>::to_vec));
    if pages > 1 {
        rows.push(vec![page_turner(page, pages, Act::Pick(PickAct::Page))]);
    }
    rows.push(vec![back_to(from)]);
    let shown = match open.0.as_ref().and_then(|page| page.focused_act(&cursor)) {
        Some(Act::Pick(PickAct::Take(place))) => choices.get(place).unwrap_or(&current),
        _ => current,
    };
    let (heading, panels) = match guide.library.fighter(shown) {
        Ok(fighter) if subject != Subject::Arena => (
            tr!("heading-fighter"),
            vec![guide.fighter_panel(shown, side), guide.moves_panel(tr!("moves"), fighter)],
        ),
        _ => (tr!("heading-arena"), vec![guide.arena_panel(shown)]),
    };
    Page { heading: vec![heading], rows, panels, back: Some(Act::Open(from)), ..default() }
}
