//! The page of a paused match that shows each local player their own keys and their fighter's moves.

use bevy::prelude::*;
use coyote_core::Seat;

use super::action::{MenuAction, NextPlayer};
use super::page::{Item, Page, column};
use super::parts::{PageContext, back_to};
use super::registry::add_page;
use crate::controls::InputDevice;
use crate::display::MatchDisplay;
use crate::flow::{Activated, CurrentDisplay, Screen};
use crate::words::{display_name, tr};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownSeat>().add_systems(OnEnter(Screen::Moves), show_whoever_asked);
    app.add_observer(show_next);
    add_page(app, Screen::Moves, moves);
}

/// The seat that the page is about.
#[derive(Resource, Default)]
struct ShownSeat(Option<Seat>);

fn local_seats(display: &MatchDisplay) -> Vec<Seat> {
    display.setup().seats().filter(|seat| display.players[seat.index()].is_local).collect()
}

fn show_whoever_asked(
    display: Res<CurrentDisplay>,
    context: PageContext,
    mut shown: ResMut<ShownSeat>,
) {
    let (seats, device) = (local_seats(&display), context.device_in_use(&[]));
    let asker = seats.iter().find(|seat| context.controls.owned_by(**seat).contains(&device));
    shown.0 = asker.or(seats.first()).copied();
}

fn show_next(
    activated: On<Activated<NextPlayer>>,
    display: Res<CurrentDisplay>,
    mut shown: ResMut<ShownSeat>,
) {
    shown.0 = shown.0.map(|seat| activated.step.cycle(&local_seats(&display), seat));
}

fn moves(display: Res<CurrentDisplay>, shown: Res<ShownSeat>, context: PageContext) -> Page {
    let (mut items, mut panels) = (Vec::new(), Vec::new());
    let seats = local_seats(&display);
    if let Some(seat) = shown.0.filter(|seat| seats.contains(seat)) {
        if seats.len() > 1 {
            let name = &display.players[seat.index()].name;
            items.push(Item::choice(tr!("played-by"), name, MenuAction::NextPlayer));
        }
        let device = context.device_in_use(&context.controls.owned_by(seat));
        if device != InputDevice::Touch {
            let hints = context.settings.hints(device.binding_set()).into_iter();
            items.extend(hints.map(|[what, key]| Item::label(what, Some(key))));
        }
        let entrant = &display.setup().rules().roster[seat.index()];
        panels.push(context.moves_panel(display_name(&entrant.kind), &entrant.fighter, device));
    }
    items.push(back_to(Screen::Pause));
    Page {
        heading: vec![tr!("heading-moves")],
        rows: column(items),
        panels,
        back: Some(MenuAction::Open(Screen::Pause)),
        ..default()
    }
}
