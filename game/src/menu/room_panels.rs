//! What several pages show of a room: who is in it, the next match, the tally, phrases and pauses.

use bevy::prelude::default;
use coyote_net::{Bench, Member, Plan, PlannedSeat, Room, Who};

use super::action::MenuAction;
use super::page::{Item, Line, Panel};
use super::parts::PageContext;
use super::rules_text::rules_in_words;
use crate::flow::{ChosenPhrase, RoomAction};
use crate::scene::Portrait;
use crate::words::{self, bot_name, display_name, join_names, stage_title, tr, variant_text};

/// What each seat of `plan` is called.
pub(super) fn seat_names(plan: &Plan) -> Vec<String> {
    let levels = Vec::from_iter(plan.seats.iter().map(|seat| seat.level));
    let name = |(index, seat): (usize, &PlannedSeat)| {
        bot_name(&levels, index).unwrap_or(seat.name.clone())
    };
    plan.seats.iter().enumerate().map(name).collect()
}

/// Where a member stands, in a word or two.
pub(super) fn state_of(member: &Member) -> String {
    match (member.bench, member.countdown) {
        _ if member.playing => tr!("state-fighting"),
        _ if member.profile.spectates => tr!("state-watching"),
        (Some(Bench::Idle), _) => tr!("state-idle"),
        (Some(Bench::ByHost), _) => tr!("state-benched"),
        (_, Some(seconds)) => tr!("state-countdown", seconds = seconds),
        _ if !member.has_seat => tr!("state-no-seat"),
        _ if member.profile.ready => tr!("state-ready"),
        _ => tr!("state-choosing"),
    }
}

/// Lists the room's members, their guests and the bots. `side_of` can override a name's colour,
/// which otherwise follows from the seats of the next match.
pub(super) fn members_panel(
    (members, plan): (&[Member], &Plan),
    context: &PageContext,
    side_of: impl Fn(&str) -> Option<usize>,
) -> Panel {
    let names = seat_names(plan);
    let mut seats = plan.seats.iter().enumerate();
    let line = |(index, seat): (usize, &PlannedSeat), left: String, state: Option<String>| {
        let side = side_of(&names[index]).unwrap_or(plan.side(index));
        let facts =
            [Some(display_name(&seat.fighter)), seat.team.map(|_| words::team(seat.team)), state];
        Line {
            left,
            right: Vec::from_iter(facts.into_iter().flatten()).join(" · "),
            side: Some(side),
            picture: context.look_name(&seat.fighter).map(|look| Portrait::Face(look, side)),
            ..default()
        }
    };
    let mut lines = Vec::new();
    for member @ Member { profile, .. } in members {
        let name = match (member.is_me, member.is_host && members.len() > 1) {
            (true, _) => tr!("name-and-you", name = &profile.name),
            (false, true) => tr!("name-and-host", name = &profile.name),
            (false, false) => profile.name.clone(),
        };
        if !member.has_seat {
            let side = side_of(&profile.name);
            lines.push(Line { left: name, right: state_of(member), side, ..default() });
            continue;
        }
        for seat in seats.by_ref().take(1 + profile.guests.len()) {
            let is_own = matches!(seat.1.who, Who::Person(_, 0));
            let left = if is_own { name.clone() } else { tr!("their-guest") };
            lines
                .push(Line { is_ready: profile.ready, ..line(seat, left, Some(state_of(member))) });
        }
    }
    lines.extend(seats.map(|seat| line(seat, names[seat.0].clone(), None)));
    Panel { title: tr!("in-the-room"), lines, ..default() }
}

/// The arena and all the rules of the next match.
pub(super) fn next_match_panel(plan: &Plan) -> Panel {
    let arena = (!plan.ruleset.tour).then(|| display_name(&plan.arena));
    let rules = arena.into_iter().chain([rules_in_words(&plan.ruleset, &seat_names(plan))]);
    let title = plan.stage.map_or_else(|| tr!("next-match"), stage_title);
    Panel::text(title, [Vec::from_iter(rules).join(" · ")])
}

/// Everyone's wins, and who won last, once a match has been played.
pub(super) fn tally_panel(room: &Room, members: &[Member]) -> Option<Panel> {
    let ledger = room.ledger();
    let players = members.iter().filter(|member| member.wins > 0 || !member.profile.spectates);
    let bots = (ledger.bots_wins() > 0).then(|| (tr!("bots"), ledger.bots_wins()));
    let mut wins = Vec::from_iter(players.map(|it| (it.profile.name.clone(), it.wins)).chain(bots));
    wins.sort_by_key(|(_, wins)| std::cmp::Reverse(*wins));
    let wins = wins.into_iter().map(|(name, count)| tr!("wins-of", name = name, count = count));
    let winners = Vec::from_iter(ledger.last_winners().map(|name| name.unwrap_or(tr!("a-bot"))));
    let last = match &Vec::from_iter(winners.iter().map(String::as_str))[..] {
        [] => tr!("last-was-drawn"),
        names => tr!("last-won-by", who = join_names(names)),
    };
    let title = tr!("tally", count = ledger.matches());
    (ledger.matches() > 0).then(|| Panel::text(title, [Vec::from_iter(wins).join(" · "), last]))
}

/// The item that says a phrase, if there is anyone to hear it.
pub(super) fn say_item(members: &[Member], ChosenPhrase(phrase): &ChosenPhrase) -> Option<Item> {
    let action = MenuAction::Room(RoomAction::Say);
    (members.len() > 1).then(|| Item::choice(tr!("say"), variant_text("phrase", phrase), action))
}

/// The item that calls a pause, or that ends the local player's own.
pub(super) fn pause_item(room: &Room) -> Option<Item> {
    let button = |label, action| Item::button(label, MenuAction::Room(action));
    let current = room.current_match()?;
    match (current.pause(), current.pauses_left()) {
        (Some(pause), _) => {
            let is_ours = room.own_seats().first().is_some_and(|it| it.index() == pause.caller);
            is_ours.then(|| button(tr!("end-pause"), RoomAction::EndPause))
        }
        (None, 0) => None,
        (None, count) => Some(Item {
            value: Some(tr!("pauses-left", count = count)),
            ..button(tr!("call-pause"), RoomAction::CallPause)
        }),
    }
}
