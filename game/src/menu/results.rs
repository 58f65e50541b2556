//! The results page: who won, each player's statistics, and what to do next.

use bevy::prelude::*;
use coyote_core::{FRAMES_PER_SECOND, Phase, ScoreKind, Seat};

use super::action::MenuAction;
use super::gauntlet;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{PageContext, invitation_panel};
use super::registry::add_page;
use super::room_panels::{members_panel, next_match_panel, say_item, tally_panel};
use crate::display::{MatchDisplay, award};
use crate::flow::{
    ChosenPhrase, CurrentDisplay, Gauntlet, JoinAction, KillCam, Library, LocalAction, Online,
    ReplayAction, RoomAction, Screen,
};
use crate::platform::IS_WEB;
use crate::scene::Portrait;
use crate::words::{chosen_team, tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Results, results);
}

fn results(
    display: Res<CurrentDisplay>,
    (online, phrase, run): (Option<Res<Online>>, Res<ChosenPhrase>, Res<Gauntlet>),
    kill_cam: Query<&KillCam>,
    context: PageContext,
) -> Page {
    if !kill_cam.is_empty() {
        let rows = column([Item::button(tr!("skip"), MenuAction::SkipKillCam)]);
        return Page {
            heading: vec![tr!("heading-finale")],
            rows,
            back: Some(MenuAction::SkipKillCam),
            is_minimal: true,
            ..default()
        };
    }
    let display = &display.0;
    let won = |seat| Some(display.setup().team(seat)) == display.winner;
    let mut panels = vec![score(display, &context.library)];
    let download = (IS_WEB && display.replay.is_some()).then(|| {
        Item::button(tr!("download-replay"), MenuAction::Replay(ReplayAction::DownloadThis))
    });
    // Watching would take a player out of their room.
    let watch = (online.is_none() && display.replay.is_some())
        .then(|| Item::button(tr!("watch-replay"), MenuAction::Replay(ReplayAction::PlayThis)));
    let again = if display.is_quick_fight { LocalAction::Quick } else { LocalAction::Start };
    let (first, back, leave) = match &online {
        Some(online) => (
            next_in_room(online, display, &context, &mut panels),
            Screen::Lobby,
            MenuAction::Join(JoinAction::Leave),
        ),
        None if display.stage.is_some() => {
            panels.insert(0, gauntlet::stage_panel(&run, &context));
            panels.push(gauntlet::best_panel(&context));
            (
                Some(gauntlet::play_button(run.stage)),
                Screen::Gauntlet,
                MenuAction::Open(Screen::Title),
            )
        }
        None => (
            Some(Item::button(tr!("rematch"), MenuAction::Local(again))),
            Screen::Local,
            MenuAction::Open(Screen::Title),
        ),
    };
    let is_choosing = online.is_none() || display.has_local_player();
    let change = Item::button(
        if is_choosing { tr!("change-fighters") } else { tr!("back-to-lobby") },
        MenuAction::Open(back),
    );
    let rows = [
        vec![first],
        vec![online.as_ref().and_then(|online| say_item(&online.room.members(), &phrase))],
        vec![watch, download],
        vec![Some(change), Some(Item::button(tr!("leave"), leave))],
    ];
    let rows = rows
        .map(|row| Vec::from_iter(row.into_iter().flatten()))
        .into_iter()
        .filter(|row| !row.is_empty())
        .collect();
    let figure = |seat: Seat| {
        Portrait::Figure(
            context.library.fighter_look_name_in(display, seat).to_owned(),
            display.side(seat),
        )
    };
    let winners = display.setup().seats().filter(|seat| won(*seat)).map(figure).collect();
    Page {
        heading: vec![heading(display)],
        subheading: gauntlet::verdict(display).unwrap_or_else(|| subheading(display)),
        leading_panels: usize::from(
            online.as_ref().map_or(display.stage.is_some(), |it| it.failure.is_none()),
        ),
        winners,
        rows,
        panels,
        back: Some(if display.is_quick_fight { leave } else { MenuAction::Open(back) }),
        ..default()
    }
}

fn heading(display: &MatchDisplay) -> String {
    let local = || display.setup().seats().filter(|seat| display.players[seat.index()].is_local);
    let won = |seat| Some(display.setup().team(seat)) == display.winner;
    match (local().any(won), local().any(|seat| !won(seat))) {
        (true, false) => tr!("heading-victory"),
        (false, true) if display.winner.is_some() => tr!("heading-defeat"),
        _ => tr!("heading-results"),
    }
}

fn subheading(display: &MatchDisplay) -> String {
    match (display.view.phase, display.winner) {
        (Phase::MatchOver(None), _) => tr!("a-draw"),
        (_, Some(team)) => tr!("wins-the-match", who = display.team_title(team)),
        (_, None) => String::new(),
    }
}

/// The table of scores, with the winners first.
fn score(display: &MatchDisplay, library: &Library) -> Panel {
    let standing = |seat: Seat| display.score(seat).count;
    let team = |seat: Seat| display.setup().team(seat);
    // Teammates score points together. The team's line has those, and each member's has their part.
    let shares_points = |seat: Seat| {
        display.score(seat).kind == ScoreKind::Points && display.names_of(team(seat)).len() > 1
    };
    let team_line = |seat: Seat| Line {
        left: chosen_team(team(seat)).unwrap_or_default(),
        cells: vec![standing(seat).to_string(), default(), default(), default()],
        side: Some(display.side(seat)),
        ..default()
    };
    let line = |seat: Seat| {
        let player = &display.players[seat.index()];
        let knockouts = display.view.fighters[seat.index()].knockouts;
        let own_seconds = player.stats.hill_frames / u32::from(FRAMES_PER_SECOND);
        let prize = |(award, count)| tr!(&format!("award-{award:?}").to_lowercase(), count = count);
        Line {
            left: chosen_team(team(seat))
                .filter(|_| !shares_points(seat))
                .map_or(player.name.clone(), |team| format!("{} · {team}", player.name)),
            note: award(&display.players, seat.index()).map(prize).unwrap_or_default(),
            cells: [
                if shares_points(seat) { own_seconds } else { standing(seat).into() },
                knockouts.into(),
                player.stats.hits,
                player.stats.damage,
            ]
            .map(|count| count.to_string())
            .into(),
            picture: Some(Portrait::face_in(display, seat, library)),
            side: Some(display.side(seat)),
            ..default()
        }
    };
    let first = variant_text("score", display.mode());
    let header = Line {
        cells: vec![first, tr!("score-knockouts"), tr!("score-hits"), tr!("score-damage")],
        ..default()
    };
    let mut seats: Vec<_> = display.setup().seats().collect();
    seats.sort_by_key(|seat| {
        (
            Some(team(*seat)) != display.winner,
            std::cmp::Reverse(standing(*seat)),
            display.side(*seat),
        )
    });
    let lines = seats.into_iter().flat_map(|seat| {
        let leads_team = shares_points(seat) && display.side(seat) == seat.index();
        leads_team.then(|| team_line(seat)).into_iter().chain([line(seat)])
    });
    Panel { title: tr!("score"), lines: [header].into_iter().chain(lines).collect(), ..default() }
}

/// Adds the room's panels, and returns the button for another online match, if the player can have
/// one.
fn next_in_room(
    online: &Online,
    display: &MatchDisplay,
    context: &PageContext,
    panels: &mut Vec<Panel>,
) -> Option<Item> {
    if online.failure.is_some() {
        return None;
    }
    let (members, plan) = (online.room.members(), online.room.plan(&context.library));
    // Whoever played has the colour that they have in the score.
    let side_of = |name: &str| {
        display
            .setup()
            .seats()
            .find(|seat| display.players[seat.index()].name == name)
            .map(|seat| display.side(seat))
    };
    panels.insert(0, next_match_panel(&plan));
    panels.extend(tally_panel(&online.room, &members));
    panels.push(members_panel((&members, &plan), context, side_of));
    panels.extend(display.stage.map(|_| gauntlet::best_panel(context)));
    let me = members.iter().find(|member| member.is_me && member.has_seat)?;
    if members.len() == 1 && plan.seats.iter().all(|seat| seat.level.is_none()) {
        panels.push(invitation_panel(&online.invitation, None));
        return Some(Item::button(tr!("copy-for-another"), MenuAction::Room(RoomAction::CopyLink)));
    }
    let label = match plan.stage {
        _ if me.profile.ready => {
            return Some(Item::button(
                tr!("waiting-for-others"),
                MenuAction::Room(RoomAction::Ready),
            ));
        }
        Some(stage) => gauntlet::play_button(stage).label,
        None if display.has_local_player() => tr!("rematch"),
        None => tr!("play-next"),
    };
    Some(Item::button(label, MenuAction::Room(RoomAction::Rematch)))
}
