//! The room's running match, as the screens see it: its display, its recording and its news.

use std::time::Duration;

use coyote_core::Seat;
use coyote_net::{News, Room};
use tracing::debug;

use super::recording::{self, Recording};
use crate::controls::Controls;
use crate::display::{MatchDisplay, Purpose};
use crate::platform::Storage;
use crate::words::{bot_name, tr};

/// A player who has not answered for this long is being waited for.
const LATE: Duration = Duration::from_millis(600);
/// News of a frame that is this many before the latest final one is not shown.
const OLD_NEWS: u32 = 180;
/// A new scene has been built after this many render frames. A hidden tab draws none, and is given
/// a time in their place.
const LOADING_FRAMES: u8 = 4;
const LONGEST_LOADING: Duration = Duration::from_secs(2);

pub(super) struct LiveMatch {
    pub display: MatchDisplay,
    pub recording: Recording,
    /// The room's timeline that it shows.
    pub timeline: u32,
    is_seated: bool,
    /// The render frames and the time since the scene last had to be built.
    scene_age: (u8, Duration),
}

impl LiveMatch {
    /// Starts to show and record the room's match, if it has one.
    pub fn start(room: &mut Room, storage: &Storage) -> Option<Self> {
        let seats = room.own_seats();
        let players = Seat::ALL.into_iter().take(room.player_names().len());
        let players = Vec::from_iter(players.map(|it| (name(room, it), seats.contains(&it))));
        let simulation = room.game_mut()?.simulation();
        let first = simulation.first_state();
        let mut display =
            MatchDisplay::new(Purpose::Online, simulation, &first, players.into_iter());
        display.stage = room.current_match()?.stage();
        let recording = Recording::start(storage, &mut display);
        let (timeline, is_seated) = (room.timeline(), !seats.is_empty());
        Some(Self { display, recording, timeline, is_seated, scene_age: Default::default() })
    }

    /// The display for one render frame, with the cues and corrections since the last.
    pub fn take_display(&mut self) -> MatchDisplay {
        self.scene_age.0 = self.scene_age.0.saturating_add(1);
        let picture = self.display.clone();
        self.display.clear_cues_and_corrections();
        picture
    }

    /// Whether the scene is still being built, now that `elapsed` has passed.
    pub fn is_loading(&mut self, elapsed: Duration) -> bool {
        self.scene_age.1 += elapsed;
        self.scene_age.0 < LOADING_FRAMES && self.scene_age.1 < LONGEST_LOADING
    }

    /// Copies the match and the players' connections into the display, and records the final
    /// frames. Returns messages for the player. Whoever is only catching up, and so neither plays
    /// nor `is_watching`, is not told who has come and gone.
    pub fn sync(
        &mut self,
        room: &mut Room,
        controls: &mut Controls,
        storage: &Storage,
        is_watching: bool,
    ) -> Vec<String> {
        let Self { display, recording, .. } = self;
        let Some(game) = room.game_mut() else { return Vec::new() };
        let frames = display.sync_with(game, |_| None);
        let (seats, news) = (room.own_seats(), room.take_news());
        let Some(current) = room.current_match() else { return Vec::new() };
        let newest = frames.last().map_or(0, |frame| frame.number);
        let was_seated = std::mem::replace(&mut self.is_seated, !seats.is_empty());
        // A seat is shown as ours before we have it, so that the scene is not built again in play.
        let (rightful, mut has_moved) = (current.rightful_seats(), false);
        for (seat, player) in Seat::ALL.into_iter().zip(&mut display.players) {
            player.name = name(room, seat);
            has_moved |= player.is_local != rightful.contains(&seat);
            player.is_local = rightful.contains(&seat);
            player.is_vacant = current.is_vacant(seat);
            player.connection = current.connection(seat);
            player.is_late = current.silence(seat) > Some(LATE);
        }
        display.pause = current.pause().map(|pause| (Seat::ALL[pause.caller], pause.left));
        if has_moved {
            display.overlay = Default::default();
            display.invalidate_scene();
            self.scene_age = Default::default();
        }
        if self.is_seated != was_seated {
            debug!("own seats: {seats:?}");
            controls.drop_pending_presses();
        }
        let notice = recording.record(display, &frames);
        let is_current = was_seated || is_watching;
        let name = |seat: Seat| &room.player_names()[seat.index()];
        let news = news.into_iter().filter_map(|news| match news {
            News::Left { seat, frame, .. } | News::Returned { seat, frame }
                if !is_current || seats.contains(&seat) || frame + OLD_NEWS < newest =>
            {
                None
            }
            News::Left { seat, is_certain: true, .. } => {
                Some(tr!("bot-stands-in", name = name(seat)))
            }
            News::Left { seat, .. } => Some(tr!("lost-touch", name = name(seat))),
            News::Returned { seat, .. } if current.bot_levels()[seat.index()].is_some() => {
                Some(tr!("drops-in", name = name(seat)))
            }
            News::Returned { seat, .. } => Some(tr!("is-back", name = name(seat))),
            News::Desync(report) => Some(recording::report_desync(storage, display, &report)),
        });
        notice.into_iter().chain(news).collect()
    }
}

/// What a seat is called. A bot has its name in the reader's language.
fn name(room: &Room, seat: Seat) -> String {
    let with_bot = room.current_match().filter(|it| it.bot_in(seat).is_some());
    let bots = with_bot.and_then(|current| bot_name(&current.bot_levels(), seat.index()));
    bots.unwrap_or_else(|| room.player_names()[seat.index()].clone())
}
