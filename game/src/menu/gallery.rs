//! The page on which a fighter or an arena is picked from pictures.

use bevy::prelude::*;

use super::action::MenuAction;
use super::cursor::Cursor;
use super::page::{Item, Page, column};
use super::parts::{PageContext, back_to, page_turner};
use super::registry::{OpenPage, add_page};
use crate::controls::InputDevice;
use crate::flow::{Gallery, LocalAction, MatchConfig, PickAction, PickTarget, PlayerKind, Screen};
use crate::scene::Portrait;
use crate::words::{self, display_name, tr};

const COLUMNS: usize = 3;

const TOUCH_LANDSCAPE_COLUMNS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Gallery, gallery);
}

fn gallery(
    gallery: Res<Gallery>,
    config: Res<MatchConfig>,
    (open, cursor): (Res<OpenPage>, Res<Cursor>),
    context: PageContext,
) -> Page {
    let Gallery { target, from, page } = *gallery;
    let choices = target.choices(&context.library);
    let current = context.picks.of(target);
    let mut rows = Vec::new();
    let side = match target {
        PickTarget::Seat(seat) => {
            rows = column([
                Item::choice(
                    tr!("played-by"),
                    context.player_kind_name(config.slots[seat].player_kind),
                    MenuAction::Local(LocalAction::PlayerKind(seat)),
                ),
                Item::choice(
                    tr!("team-choice"),
                    words::team(config.slots[seat].team),
                    MenuAction::Local(LocalAction::Team(seat)),
                ),
            ]);
            config.side(seat)
        }
        PickTarget::Foe | PickTarget::Guest(_) => 1,
        PickTarget::Own | PickTarget::Arena => 0,
    };
    let card = |(index, name): (usize, &&str)| {
        let picture = match target {
            PickTarget::Arena => Some(Portrait::Arena((*name).to_owned())),
            _ => context.look_name(name).map(|look| Portrait::Figure(look, side)),
        };
        Item::card(
            display_name(name),
            picture,
            *name == current,
            MenuAction::Pick(PickAction::Take(index)),
        )
    };
    let pages = choices.len().div_ceil(target.per_page());
    let page = page.min(pages - 1);
    let mut cards: Vec<_> = choices
        .iter()
        .enumerate()
        .skip(page * target.per_page())
        .take(target.per_page())
        .map(card)
        .collect();
    let items_in_row = if context.layout.is_touch_landscape() && !context.layout.is_narrow {
        TOUCH_LANDSCAPE_COLUMNS
    } else {
        COLUMNS
    };
    cards.resize(
        cards.len().next_multiple_of(items_in_row),
        Item { card: Some(false), ..Item::label("", None) },
    );
    rows.extend(cards.chunks(items_in_row).map(<[Item]>::to_vec));
    if pages > 1 {
        rows.push(vec![page_turner(page, pages, MenuAction::Pick(PickAction::Page))]);
    }
    rows.push(vec![back_to(from)]);
    let shown = match open.0.as_ref().and_then(|page| page.focused_action(&cursor)) {
        Some(MenuAction::Pick(PickAction::Take(index))) => choices.get(index).unwrap_or(&current),
        _ => current,
    };
    let device = device_for(target, &config, &context);
    let (heading, panels) = match context.library.fighter(shown) {
        Ok(fighter) if target != PickTarget::Arena => (
            tr!("heading-fighter"),
            vec![
                context.fighter_panel(shown, side),
                context.moves_panel(tr!("moves"), fighter, device),
            ],
        ),
        _ => (tr!("heading-arena"), vec![context.arena_panel(shown)]),
    };
    Page { heading: vec![heading], rows, panels, back: Some(MenuAction::Open(from)), ..default() }
}

/// The device whose keys the list of moves names.
fn device_for(target: PickTarget, config: &MatchConfig, context: &PageContext) -> InputDevice {
    if let PickTarget::Seat(seat) = target
        && let PlayerKind::Human(device) = config.slots[seat].player_kind
        && device != InputDevice::Keyboard
    {
        return device;
    }
    context.device_in_use(&[])
}
