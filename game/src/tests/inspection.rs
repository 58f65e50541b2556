//! Lays a screen out with the real fonts, and finds text that overlaps, is cut off or breaks inside a
//! word.

use std::time::Duration;

use bevy::prelude::*;
use bevy::text::{ComputedTextBlock, TextLayoutInfo, TextPlugin};
use bevy::ui::UiPlugin;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::online::joining;
use super::{Harness, launch};
use crate::options::Options;
use crate::theme::UiLayout;

/// A window's size, and whether it is a phone's.
pub(super) const SCREENS: [(Vec2, bool); 5] = [
    (Vec2::new(390.0, 844.0), true),
    (Vec2::new(844.0, 390.0), true),
    (Vec2::new(800.0, 450.0), false),
    (Vec2::new(1280.0, 720.0), false),
    (Vec2::new(3840.0, 2160.0), false),
];

/// The smallest phones, which are laid out with text of either size.
pub(super) const SMALL_PHONES: [Vec2; 4] = [
    Vec2::new(360.0, 640.0),
    Vec2::new(640.0, 360.0),
    Vec2::new(667.0, 375.0),
    Vec2::new(640.0, 320.0),
];
/// A longer run of letters is a link or a path, which may break anywhere.
const LONGEST_WORD: usize = 17;

/// A piece of text that can be seen.
pub(super) struct Seen {
    pub words: String,
    pub ink: Rect,
    pub entity: Entity,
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

    pub(super) fn seen(&mut self) -> Vec<Seen> {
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
    pub(super) fn flaws(&mut self, size: Vec2) -> Vec<String> {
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

    pub(super) fn inspect(&mut self, flaws: &mut Vec<String>, what: &str) {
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
