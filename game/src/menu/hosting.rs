//! The host's pages: everyone in the room with the bots, and what can be done with one member.

use bevy::prelude::*;
use coyote_net::Who;

use super::action::MenuAction;
use super::page::{Item, Page, Panel, column};
use super::parts::{PageContext, back_to};
use super::registry::add_page;
use super::room_panels::{members_panel, state_of};
use crate::flow::{BotChoice, HostAction, Managed, Online, Order, Screen};
use crate::words::{self, display_name, tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Seats, seats);
    add_page(app, Screen::Member, member);
}

fn button(label: String, action: HostAction) -> Item {
    Item::button(label, MenuAction::Host(action))
}

fn seats(online: Res<Online>, context: PageContext) -> Page {
    let (room, back) = (&online.room, MenuAction::Open(Screen::Lobby));
    let (members, plan) = (room.members(), room.plan(&context.library));
    let mut rows = Vec::new();
    if room.is_host() && plan.stage.is_none() {
        let count = room.terms().bots.len().to_string();
        rows.push(vec![Item::choice(tr!("bots"), count, MenuAction::Host(HostAction::Bots))]);
        rows.extend(plan.seats.iter().filter_map(|seat| {
            let Who::Bot(index) = seat.who else { return None };
            Some(vec![
                button(variant_text("bot", seat.level?), HostAction::Bot(index, BotChoice::Level)),
                button(display_name(&seat.fighter), HostAction::Bot(index, BotChoice::Fighter)),
                button(words::team(seat.team), HostAction::Bot(index, BotChoice::Team)),
            ])
        }));
    }
    if room.is_host() {
        rows.extend(column(members.iter().filter(|member| !member.is_me).map(|member| Item {
            value: Some(state_of(member)),
            ..button(member.profile.name.clone(), HostAction::Manage(member.peer))
        })));
        if members.iter().all(|member| !member.playing) {
            rows.push(vec![button(tr!("new-link"), HostAction::NewLink)]);
        }
    }
    rows.push(vec![Item::button(tr!("done"), back)]);
    Page {
        heading: vec![tr!("heading-seats")],
        subheading: tr!("seats-about"),
        rows,
        panels: vec![members_panel((&members, &plan), &context, |_| None)],
        back: Some(back),
        ..default()
    }
}

fn member(online: Res<Online>, managed: Res<Managed>) -> Page {
    let room = &online.room;
    let page = Page {
        heading: vec![tr!("heading-seats")],
        rows: column([back_to(Screen::Seats)]),
        back: Some(MenuAction::Open(Screen::Seats)),
        ..default()
    };
    let Some(member) = room.members().into_iter().find(|it| it.peer == managed.0 && room.is_host())
    else {
        return page;
    };
    let (name, can_remove) = (&member.profile.name, member.is_removable);
    let order = |label, order| button(label, HostAction::Member(order));
    let bench = if member.bench.is_some() { tr!("unbench") } else { tr!("bench") };
    let items = [
        Some(order(bench, Order::Bench)),
        Some(order(tr!("hand-over"), Order::HandOver)),
        can_remove.then(|| order(tr!("remove"), Order::Remove)),
        Some(back_to(Screen::Seats)),
    ];
    let notes = [Some(tr!("bench-about")), can_remove.then(|| tr!("remove-about"))];
    Page {
        subheading: format!("{name} · {}", state_of(&member)),
        rows: column(items.into_iter().flatten()),
        panels: vec![Panel::text(name, notes.into_iter().flatten())],
        ..page
    }
}
