//! The host's actions on a room's seats: its bots, and each member's place.

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_net::{MOST_BOTS, Who};
use coyote_rollback::PeerId;

use super::activation::{Activated, TEAMS};
use super::library::Library;
use super::online::Online;
use super::screen::{FlowCommands, Screen};
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAction {
    /// Starts a match at once, with bots in the free seats if there are none yet.
    FightBots,
    /// Changes the number of bots.
    Bots,
    /// Changes the bot at this index of the terms.
    Bot(u8, BotChoice),
    /// Opens the page of this member.
    Manage(PeerId),
    /// Acts on the member whose page is open.
    Member(Order),
    NewLink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotChoice {
    Level,
    Fighter,
    Team,
}

/// What a host can do with a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Benches them, or lets them play again.
    Bench,
    HandOver,
    Remove,
}

/// The member whose page the host has opened.
#[derive(Resource)]
pub struct Managed(pub PeerId);

fn on_action(
    activated: On<Activated<HostAction>>,
    mut commands: Commands,
    mut online: If<ResMut<Online>>,
    (library, managed): (Res<Library>, Option<Res<Managed>>),
) {
    let Activated { action, step } = *activated;
    let room = &mut online.room;
    let member =
        managed.and_then(|it| room.members().into_iter().find(|member| member.peer == it.0));
    let plan = room.plan(&library);
    let terms = room.terms_mut();
    match action {
        HostAction::FightBots => {
            if terms.bots.is_empty() && terms.stage.is_none() {
                terms.set_bots(MOST_BOTS);
            }
            room.agree();
        }
        HostAction::Bots => {
            terms.set_bots(step.cycle(&Vec::from_iter(0..=MOST_BOTS), terms.bots.len()));
        }
        HostAction::Bot(index, choice) => {
            let Some(bot) = terms.bots.get_mut(usize::from(index)) else { return };
            let seat = plan.seats.iter().find(|seat| seat.who == Who::Bot(index));
            let fighter = seat.map(|seat| seat.fighter.as_str()).unwrap_or_default();
            match choice {
                BotChoice::Level => bot.level = step.cycle(Level::ALL, bot.level),
                BotChoice::Team => bot.team = step.cycle(&TEAMS, bot.team),
                BotChoice::Fighter => {
                    bot.fighter = Some(step.cycle(&library.fighter_names(), fighter).to_owned());
                }
            }
        }
        HostAction::Manage(peer) => {
            commands.insert_resource(Managed(peer));
            commands.open_screen(Screen::Member);
        }
        HostAction::Member(order) => {
            if let Some((mut host, member)) = room.as_host().zip(member) {
                match order {
                    Order::Bench => host.set_benched(member.peer, member.bench.is_none()),
                    Order::HandOver => host.hand_over(member.peer),
                    Order::Remove => host.remove(member.peer),
                }
            }
            commands.open_screen(Screen::Lobby);
        }
        HostAction::NewLink => {
            commands.open_screen(Screen::Lobby);
            let is_moving = room.as_host().is_some_and(|mut host| host.move_everyone());
            commands.notify(if is_moving { tr!("moving") } else { tr!("cannot-move") });
        }
    }
}
