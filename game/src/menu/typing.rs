//! Text fields. On the desktop they read keys and an input method's text. In a browser they use one
//! of the browser's own fields.
//!
//! Invariant: only Escape or Cancel throws a draft away. Leaving its field in any other way keeps it.

use bevy::input::InputSystems;
use bevy::prelude::*;
use coyote_net::{Link, MAX_NAME_LENGTH, clean_name};
use unicode_segmentation::UnicodeSegmentation;

use super::cursor::{Cursor, InputCapture, TextField};
use crate::flow::{AdvanceSet, FlowCommands, JoinRequest, Screen};
use crate::platform::{self, IS_WEB, PlatformEvent};
use crate::settings::Settings;
use crate::words::tr;

const LONGEST_LINK: usize = 8192;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .init_resource::<TypedLink>()
        .add_message::<Ime>()
        .add_observer(take_text);
    // Read the input method before the keys, since one of those may be the Enter that ends the
    // edit.
    app.add_systems(PreUpdate, compose.before(InputSystems));
    app.add_systems(
        Update,
        (commit_abandoned, allow_composing.run_if(|| !IS_WEB)).before(AdvanceSet),
    );
}

impl TextField {
    pub(super) fn label(self) -> String {
        match self {
            Self::Name => tr!("name"),
            Self::Link => tr!("type-link"),
            Self::Turn => tr!("turn-server"),
        }
    }

    pub(super) fn hint(self) -> String {
        match self {
            Self::Name => tr!("name-limit", count = MAX_NAME_LENGTH),
            Self::Link => String::new(),
            Self::Turn => tr!("turn-about"),
        }
    }

    fn limit(self) -> usize {
        if self == Self::Name { MAX_NAME_LENGTH } else { LONGEST_LINK }
    }
}

/// What has been typed as a link to join.
#[derive(Resource, Default, Deref)]
pub(super) struct TypedLink(String);

/// The text that is being typed, and the field that it is for.
#[derive(Resource, Default)]
pub(super) struct Draft {
    field: Option<TextField>,
    text: String,
    /// Text that an input method is still composing.
    composing: String,
    /// Whether the whole text is selected, so that the next edit replaces it.
    is_selected: bool,
}

pub(super) enum Edit {
    Type(String),
    Erase,
    SelectAll,
}

/// How the editing of a field ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditEnd {
    Enter,
    Leave,
    Cancel,
}

impl Draft {
    /// What to show in `field`, if that is being typed in.
    pub fn shown_in(&self, field: TextField) -> Option<String> {
        let Self { text, composing, is_selected, .. } = self;
        (self.field == Some(field))
            .then(|| if *is_selected { format!("[{text}]") } else { format!("{text}{composing}_") })
    }

    /// Types a key's text. In a browser, the key came before the browser's field was up, so that
    /// field is updated too.
    pub fn type_key(&mut self, text: String) {
        self.edit(Edit::Type(text));
        self.show_in_browser();
    }

    fn show_in_browser(&self) {
        if let Some(field) = self.field {
            let labels = vec![field.label(), field.hint(), tr!("ok"), tr!("cancel")];
            platform::show_text_field(labels, &self.text, self.is_selected);
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        let Some(field) = self.field else { return };
        match edit {
            Edit::SelectAll => self.is_selected = true,
            Edit::Type(typed) if typed.chars().all(char::is_control) => {}
            Edit::Type(typed) => {
                self.drop_selection();
                type_into(&mut self.text, field.limit(), &typed);
            }
            Edit::Erase => {
                self.drop_selection();
                self.text.truncate(
                    self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start),
                );
            }
        }
    }

    fn drop_selection(&mut self) {
        if std::mem::take(&mut self.is_selected) {
            self.text.clear();
        }
    }
}

/// Adds what is printable of `typed` to `text`, up to `limit` graphemes in all.
fn type_into(text: &mut String, limit: usize, typed: &str) {
    text.extend(typed.chars().filter(|letter| !letter.is_control()).take(LONGEST_LINK));
    text.truncate(text.grapheme_indices(true).nth(limit).map_or(text.len(), |(start, _)| start));
}

/// Starts editing a field. A `first` letter replaces the field's current text.
pub(super) fn begin(In((field, first)): In<(TextField, Option<String>)>, world: &mut World) {
    let text = match field {
        TextField::Name => world.resource::<Settings>().name(),
        TextField::Link => world.resource::<TypedLink>(),
        TextField::Turn => &world.resource::<Settings>().turn,
    };
    let is_selected = first.is_none() && field == TextField::Name && !text.is_empty();
    let text = text.to_owned();
    let draft = Draft { field: Some(field), text: first.unwrap_or(text), is_selected, ..default() };
    draft.show_in_browser();
    world.insert_resource(draft);
    world.resource_mut::<Cursor>().capture = Some(InputCapture::Text(field));
}

pub(super) fn end(
    In(ending): In<EditEnd>,
    mut commands: Commands,
    (mut draft, mut cursor): (ResMut<Draft>, ResMut<Cursor>),
    (mut settings, mut link): (ResMut<Settings>, ResMut<TypedLink>),
) {
    let Draft { field: Some(field), text, .. } = std::mem::take(&mut *draft) else { return };
    cursor.capture.take_if(|capture| *capture == InputCapture::Text(field));
    platform::hide_text_field();
    match field {
        _ if ending == EditEnd::Cancel => {}
        TextField::Name => {
            settings.name = clean_name(&text);
            settings.for_this_run.name = None;
        }
        TextField::Turn => settings.turn = text,
        TextField::Link => {
            link.0 = text;
            if ending == EditEnd::Enter {
                commands.run_system_cached(join_typed_link);
            }
        }
    }
}

fn join_typed_link(mut commands: Commands, text: Res<TypedLink>) {
    match text.parse::<Link>() {
        Ok(link) if platform::navigate_to(&link) => {}
        Ok(link) => commands.trigger(JoinRequest::of(link)),
        Err(_) if text.is_empty() => commands.notify(tr!("link-first")),
        Err(error) => commands.notify(tr!("bad-link", cause = error.to_string())),
    }
}

/// Keeps the draft of a field that has lost the focus.
fn commit_abandoned(mut commands: Commands, draft: Res<Draft>, cursor: Res<Cursor>) {
    if draft.field.is_some_and(|field| cursor.capture != Some(InputCapture::Text(field))) {
        commands.run_system_cached_with(end, EditEnd::Leave);
    }
}

/// A paste goes into the text that is being typed, or else it is a link to join.
fn take_text(
    event: On<PlatformEvent>,
    mut commands: Commands,
    (mut draft, mut link): (ResMut<Draft>, ResMut<TypedLink>),
    screen: Res<State<Screen>>,
) {
    match &*event {
        PlatformEvent::Pasted(text) if draft.field.is_some() => {
            draft.edit(Edit::Type(text.trim().to_owned()))
        }
        PlatformEvent::Pasted(text) if *screen == Screen::Online => {
            link.0.clear();
            type_into(&mut link.0, LONGEST_LINK, text.trim());
            commands.run_system_cached(join_typed_link);
        }
        PlatformEvent::Typed { text, cause } => {
            draft.text.clear();
            draft.is_selected = false;
            draft.edit(Edit::Type(text.clone()));
            let endings =
                [("Enter", EditEnd::Enter), ("blur", EditEnd::Leave), ("Escape", EditEnd::Cancel)];
            if let Some((_, ending)) = endings.into_iter().find(|(name, _)| name == cause) {
                commands.run_system_cached_with(end, ending);
            } else if draft.text != *text {
                // The field must not show more than will be kept.
                draft.show_in_browser();
            }
        }
        _ => {}
    }
}

fn compose(mut events: MessageReader<Ime>, mut draft: ResMut<Draft>) {
    for event in events.read() {
        draft.composing.clear();
        match event {
            Ime::Preedit { value, .. } if !value.is_empty() => {
                draft.drop_selection();
                draft.composing.clone_from(value);
            }
            Ime::Commit { value, .. } => draft.edit(Edit::Type(value.clone())),
            _ => {}
        }
    }
}

/// Enables the input method only while a field is edited, since it would swallow the fight's keys.
fn allow_composing(draft: Res<Draft>, mut window: Single<&mut Window>) {
    window
        .reborrow()
        .map_unchanged(|window| &mut window.ime_enabled)
        .set_if_neq(draft.field.is_some());
}
