//! Every screen is laid out with the real fonts, at each size and in each language, and no text
//! overlaps, is cut off or breaks inside a word.

use std::time::Duration;

use bevy::prelude::*;
use bevy::text::{ComputedTextBlock, TextLayoutInfo, TextPlugin};
use bevy::ui::UiPlugin;
use coyote_bot::Level;
use coyote_core::Phase;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::online::{joining, run_until};
use super::{Harness, launch};
use crate::flow::{
    JoinAction, LabAction, LessonAction, LocalAction, PickAction, PickTarget, PlayerKind,
    ReplayAction, RoomAction, Screen,
};
use crate::hud::{Banner, NamePlate};
use crate::menu::{MenuAction, TextField};
use crate::options::Options;
use crate::theme::UiLayout;
use crate::words::Language;

const NAMES: [&str; 5] = ["José", "하늘", "Дима", "さくら", "سارة"];
/// A window's size, and whether it is a phone's.
const SCREENS: [(Vec2, bool); 5] = [
    (Vec2::new(390.0, 844.0), true),
    (Vec2::new(844.0, 390.0), true),
    (Vec2::new(800.0, 450.0), false),
    (Vec2::new(1280.0, 720.0), false),
    (Vec2::new(3840.0, 2160.0), false),
];

/// The smallest phones, which are laid out with text of either size.
const SMALL_PHONES: [Vec2; 4] = [
    Vec2::new(360.0, 640.0),
    Vec2::new(640.0, 360.0),
    Vec2::new(667.0, 375.0),
    Vec2::new(640.0, 320.0),
];
/// A name of the greatest length.
const LONG_NAME: &str = "Maximiliansdaugh";
/// A longer run of letters is a link or a path, which may break anywhere.
const LONGEST_WORD: usize = 17;

/// A piece of text that can be seen.
struct Seen {
    words: String,
    ink: Rect,
    entity: Entity,
}

impl Harness {
    pub(super) fn laid_out(config: &TempDir, options: Options, network: &MemoryNetwork) -> Self {
        Self::launch(launch(config.path(), options), |app| {
            app.add_plugins((WindowPlugin::default(), TextPlugin, UiPlugin));
            app.init_asset::<TextureAtlasLayout>().insert_resource(joining(network.clone()));
        })
    }

    pub(super) fn resize(&mut self, (size, is_touch): (Vec2, bool)) {
        let world = self.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().resolution = size.as_uvec2().into();
        world.resource_mut::<UiLayout>().is_touch = is_touch;
        (0..4).for_each(|_| self.frame(Duration::ZERO));
    }

    fn lineage(&self, entity: Entity) -> impl Iterator<Item = EntityRef<'_>> {
        let world = self.app.world();
        std::iter::successors(Some(world.entity(entity)), |child| {
            Some(world.entity(child.get::<ChildOf>()?.parent()))
        })
    }

    pub(super) fn place_of(&self, entity: Entity) -> Rect {
        let entity = self.app.world().entity(entity);
        Rect::from_center_size(
            entity.get::<UiGlobalTransform>().unwrap().translation,
            entity.get::<ComputedNode>().unwrap().size,
        )
    }

    /// Where the text `words` is drawn, if it can be seen.
    pub(super) fn ink_of(&mut self, words: &str) -> Option<Rect> {
        self.seen().into_iter().find(|text| text.words.contains(words)).map(|text| text.ink)
    }

    fn seen(&mut self) -> Vec<Seen> {
        let mut texts = self.app.world_mut().query::<(Entity, &Text, &TextLayoutInfo)>();
        let is_hidden = |node: EntityRef| {
            node.get() == Some(&Visibility::Hidden)
                || node.get::<Node>().unwrap().display == Display::None
        };
        let seen = |(entity, text, layout): (Entity, &Text, &TextLayoutInfo)| {
            let glyphs = layout.glyphs.iter().filter(|glyph| !glyph.atlas_info.rect.is_empty());
            let ink = glyphs.map(|glyph| {
                Rect::from_center_size(
                    glyph.position + self.place_of(entity).min,
                    glyph.atlas_info.rect.size(),
                )
            });
            let ink = ink
                .reduce(|all, glyph| all.union(glyph))
                .filter(|_| !self.lineage(entity).any(is_hidden))?;
            Some(Seen { words: text.0.clone(), ink, entity })
        };
        texts.iter(self.app.world()).filter_map(seen).collect()
    }

    /// A word of the text `words` that is split over two lines.
    fn broken_word(&self, entity: Entity, words: &str) -> Option<String> {
        let layout = self.app.world().get::<ComputedTextBlock>(entity)?.buffer();
        layout.lines().find_map(|line| {
            let (before, after) = words.split_at_checked(line.text_range().end)?;
            let start = before.rsplit(char::is_whitespace).next()?;
            let end = after.split(char::is_whitespace).next()?;
            let is_letter = |letter: char| letter.is_ascii_alphanumeric();
            let is_inside = start.ends_with(is_letter) && end.starts_with(is_letter);
            (is_inside && start.len() + end.len() <= LONGEST_WORD).then(|| format!("{start}/{end}"))
        })
    }

    /// What is wrong with the screen in a window of this size.
    fn flaws(&mut self, size: Vec2) -> Vec<String> {
        let (seen, mut flaws, slack) = (self.seen(), Vec::new(), 1.0 + size.y / 400.0);
        assert!(!seen.is_empty());
        // A name follows its fighter, wherever that goes.
        let follows = |text: &&Seen| {
            self.lineage(text.entity).any(|node| node.get() == Some(&GlobalZIndex(-1)))
        };
        let fixed: Vec<_> = seen.iter().filter(|text| !follows(text)).collect();
        for (place, Seen { words, ink, entity }) in fixed.iter().enumerate() {
            let scrolls = self
                .lineage(*entity)
                .any(|node| node.get::<Node>().unwrap().overflow.y == OverflowAxis::Scroll);
            // Only a phone's menus and larger text may need scrolling.
            let may_run_on = scrolls && self.get::<UiLayout>().is_compact();
            let window = Rect::new(
                0.0,
                if may_run_on { f32::MIN } else { 0.0 },
                size.x,
                if may_run_on { f32::MAX } else { size.y },
            );
            let is_plate = |node: &EntityRef| {
                node.get::<BackgroundColor>().is_some_and(|colour| colour.0.alpha() > 0.0)
                    || node.get::<Node>().unwrap().overflow == Overflow::clip()
            };
            let plates =
                self.lineage(*entity).filter(is_plate).map(|plate| self.place_of(plate.id()));
            if plates
                .chain([window])
                .any(|room| room.inflate(slack).union(*ink) != room.inflate(slack))
            {
                flaws.push(format!("{words:?} is cut off"));
            }
            flaws
                .extend(self.broken_word(*entity, words).map(|word| format!("{word:?} is broken")));
            let under = fixed[..place]
                .iter()
                .filter(|other| !other.ink.intersect(ink.inflate(-slack)).is_empty());
            flaws.extend(under.map(|other| format!("{words:?} covers {:?}", other.words)));
        }
        flaws
    }

    fn inspect(&mut self, flaws: &mut Vec<String>, what: &str) {
        self.frames(1);
        for (screen, has_large_text) in SCREENS
            .map(|screen| (screen, false))
            .into_iter()
            .chain([(SCREENS[0], true), (SCREENS[3], true)])
            .chain(
                SMALL_PHONES
                    .into_iter()
                    .flat_map(|size| [((size, true), false), ((size, true), true)]),
            )
        {
            self.settings().large_text = has_large_text;
            self.resize(screen);
            let found = self.flaws(screen.0);
            flaws.extend(
                found
                    .into_iter()
                    .map(|flaw| format!("{what} at {}, large {has_large_text}: {flaw}", screen.0)),
            );
        }
    }
}

fn every_screen_in(language: Language) {
    let (network, configs, mut flaws) =
        (MemoryNetwork::new(0), [(); 4].map(|()| TempDir::new().unwrap()), Vec::new());
    let mut options =
        Options { language: Some(language), name: Some(LONG_NAME.into()), ..default() };
    options.terms.round_frames = Some(420);
    let mut harness = Harness::laid_out(&configs[0], options.clone(), &network);
    for (seat, slot) in harness.config().slots.iter_mut().enumerate().skip(1) {
        (slot.player_kind, slot.team) = (PlayerKind::Bot(Level::Hard), (seat > 1).then_some(1));
    }
    let screens = [
        Screen::Title,
        Screen::Settings,
        Screen::Comfort,
        Screen::Controls,
        Screen::Online,
        Screen::Training,
        Screen::LessonComplete,
        Screen::Rules,
        Screen::Local,
    ];
    let rest = [
        MenuAction::Type(TextField::Name),
        MenuAction::Pick(PickAction::Browse(PickTarget::Arena)),
        MenuAction::Pick(PickAction::Browse(PickTarget::Seat(0))),
        MenuAction::Join(JoinAction::HostOnInternet),
        MenuAction::Lesson(LessonAction::Begin),
        MenuAction::Lesson(LessonAction::SkipTask),
        MenuAction::Lab(LabAction::Train),
        MenuAction::Open(Screen::Pause),
        MenuAction::Lab(LabAction::Practise),
        MenuAction::Local(LocalAction::Start),
        MenuAction::Open(Screen::Pause),
        MenuAction::Open(Screen::Moves),
    ];
    for action in screens.map(MenuAction::Open).into_iter().chain(rest) {
        harness.activate(action);
        harness.inspect(&mut flaws, &format!("{action:?}"));
    }
    harness.activate(MenuAction::Open(Screen::Match));
    harness.wait_until(Duration::from_millis(250), |harness| harness.screen() == Screen::Results);
    for action in [
        MenuAction::SkipKillCam,
        MenuAction::Open(Screen::Replays),
        MenuAction::Replay(ReplayAction::Play(0)),
        MenuAction::Open(Screen::Pause),
    ] {
        harness.activate(action);
        harness.inspect(&mut flaws, &format!("{action:?} after the match"));
    }

    network.edit_faults(|faults| faults.clock_error = 7200);
    for action in [JoinAction::TestConnection, JoinAction::Agree] {
        harness.activate(MenuAction::Join(action));
    }
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("120"));
    harness.inspect(&mut flaws, "the connection's test");

    let join = Some("http://memory/#den".parse().unwrap());
    options.terms.players = 3;
    let bot =
        |place: usize| Options { bot: true, name: Some(NAMES[place].into()), ..options.clone() };
    let mut clients = Vec::from_iter(
        (1..3).map(|place| Harness::in_room(&network, configs[place].path(), bot(place))),
    );
    clients.push(Harness::laid_out(&configs[3], Options { join, ..options }, &network));
    run_until(&mut clients, |clients| clients[2].shows(NAMES[1]) && clients[2].shows(NAMES[2]));
    clients[2].inspect(&mut flaws, "the lobby");
    clients[2].activate(MenuAction::Room(RoomAction::Ready));
    for screen in [Screen::Match, Screen::Results] {
        run_until(&mut clients, |clients| clients[2].screen() == screen);
        clients[2].activate(MenuAction::SkipKillCam);
        clients[2].inspect(&mut flaws, &format!("{screen:?} online"));
    }
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn in_english_nothing_overlaps_or_is_cut_off() {
    every_screen_in(Language::English);
}

#[test]
fn in_korean_nothing_overlaps_or_is_cut_off() {
    every_screen_in(Language::Korean);
}

#[test]
fn text_that_is_too_long_is_noticed() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness
        .app
        .world_mut()
        .spawn((crate::theme::text(&"W".repeat(40), 900.0, Color::WHITE), TextLayout::no_wrap()));
    let squeezed =
        (TextLayout::linebreak(LineBreak::WordOrCharacter), Node { width: px(50), ..default() });
    harness.app.world_mut().spawn((crate::theme::text("damage", 20.0, Color::WHITE), squeezed));
    harness.resize(SCREENS[3]);
    let flaws = harness.flaws(SCREENS[3].0).join("\n");
    assert!(
        ["is cut off", "covers", "is broken"].iter().all(|flaw| flaws.contains(flaw)),
        "{flaws}"
    );
}

#[test]
fn each_letter_of_a_name_in_any_script_has_a_glyph_of_its_own() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness.activate(MenuAction::Open(Screen::Settings));
    for name in NAMES {
        harness.settings().name = name.into();
        harness.resize(SCREENS[3]);
        let text = harness.seen().into_iter().find(|text| text.words.contains(name)).unwrap();
        let glyphs = &harness.app.world().get::<TextLayoutInfo>(text.entity).unwrap().glyphs;
        let shapes =
            glyphs.iter().map(|glyph| &glyph.atlas_info).filter(|info| info.rect.width() > 2.0);
        // A letter that no font has is drawn as one box, again and again.
        let shapes = std::collections::BTreeSet::from_iter(
            shapes.map(|info| format!("{:?} {:?}", info.texture, info.rect)),
        );
        assert_eq!(shapes.len(), name.chars().count(), "{name} needs a font on this system");
    }
}

#[test]
fn in_a_small_window_names_are_legible_and_the_countdown_covers_none() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
    harness
        .config()
        .slots
        .iter_mut()
        .skip(1)
        .for_each(|slot| slot.player_kind = PlayerKind::Bot(Level::Easy));
    harness.resize(SCREENS[2]);
    for arena in coyote_content::Content::stock().arena_names() {
        harness.config().terms.arena = Some(arena.into());
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.frames(20);
        assert_eq!(harness.view().phase, Phase::Countdown);
        let (seen, world) = (harness.seen(), harness.app.world_mut());
        let banner = world.query_filtered::<Entity, With<Banner>>().single(world).unwrap();
        let names: Vec<_> = world.query_filtered::<Entity, With<NamePlate>>().iter(world).collect();
        let ink = |words| seen.iter().find(|text| text.words == words).unwrap().ink;
        let covered = harness.place_of(banner).union(ink("3 lives each"));
        assert!(
            names.len() == 4
                && names.iter().all(|name| harness.place_of(*name).intersect(covered).is_empty()),
            "{arena}"
        );
        assert!(ink("YOU").height() >= 9.0);
    }
}

#[test]
fn four_players_awards_fit_a_small_phone_with_every_word_whole() {
    let (config, mut options) = (TempDir::new().unwrap(), Options { bot: true, ..default() });
    options.terms.players = 4;
    let mut harness = Harness::laid_out(&config, options, &MemoryNetwork::new(0));
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("Rematch"));
    harness.resize((SMALL_PHONES[1], true));
    let page = harness.get::<crate::menu::OpenPage>().0.as_ref().unwrap();
    assert!(page.panels[0].lines.iter().any(|line| !line.note.is_empty()));
    assert_eq!(harness.flaws(SMALL_PHONES[1]), [""; 0]);
}
