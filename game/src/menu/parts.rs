//! Items and panels that several pages have.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_content::Ruleset;
use coyote_core::data::Fighter;
use coyote_net::{Link, clean_name};

use super::action::MenuAction;
use super::cursor::TextField;
use super::move_list;
use super::page::{Item, Panel};
use super::typing::Draft;
use crate::controls::{Control, Controls, InputDevice};
use crate::flow::{Library, PickAction, PickTarget, Picks, PlayerKind, Screen, is_stock_name};
use crate::scene::Portrait;
use crate::settings::Settings;
use crate::theme::UiLayout;
use crate::words::{self, content_text, display_name, tr, variant_text};

/// The resources that most pages need, with methods that make their shared items and panels.
#[derive(SystemParam)]
pub(super) struct PageContext<'w> {
    pub library: Res<'w, Library>,
    pub settings: Res<'w, Settings>,
    pub layout: Res<'w, UiLayout>,
    pub picks: Picks<'w>,
    pub controls: Res<'w, Controls>,
}

impl PageContext<'_> {
    /// The name of the look of the fighter called `name`, if there is such a fighter.
    pub fn look_name(&self, name: &str) -> Option<String> {
        Some(self.library.fighter_look_name(name, self.library.fighter(name).ok()?).to_owned())
    }

    pub fn fighter_item(&self, label: String, target: PickTarget, side: usize) -> Item {
        let name = self.picks.of(target);
        let picture = self.look_name(name).map(|look| Portrait::Face(look, side));
        Item {
            picture,
            ..Item::choice(label, display_name(name), MenuAction::Pick(PickAction::Browse(target)))
        }
    }

    pub fn arena_item(&self, name: &str, ruleset: &Ruleset) -> Item {
        let picture = (!ruleset.tour).then(|| Portrait::Arena(name.to_owned()));
        let name = if ruleset.tour { tr!("all-in-turn") } else { display_name(name) };
        Item {
            picture,
            ..Item::choice(
                tr!("arena"),
                name,
                MenuAction::Pick(PickAction::Browse(PickTarget::Arena)),
            )
        }
    }

    /// A panel with a fighter's portrait and description.
    pub fn fighter_panel(&self, name: &str, side: usize) -> Panel {
        let about =
            self.library.fighter(name).map(|fighter| content_text("about", name, &fighter.about));
        Panel {
            picture: self.look_name(name).map(|look| Portrait::Figure(look, side)),
            ..Panel::text(display_name(name), about)
        }
    }

    /// Lists a fighter's moves for whoever plays on `device`.
    pub fn moves_panel(&self, title: String, fighter: &Fighter, device: InputDevice) -> Panel {
        move_list::moves_panel(title, fighter, |button| {
            let control = Control::ALL.into_iter().find(|control| control.button() == Some(button));
            match control.filter(|_| device != InputDevice::Touch) {
                Some(control) => self.settings.key(device.binding_set(), control),
                None => words::button(button),
            }
        })
    }

    /// Which of a player's `devices` they are using: the touch screen or the one that was last
    /// pressed, or else the first.
    pub fn device_in_use(&self, devices: &[InputDevice]) -> InputDevice {
        let latest = if self.layout.is_touch { InputDevice::Touch } else { self.controls.latest };
        devices.first().copied().filter(|_| !devices.contains(&latest)).unwrap_or(latest)
    }

    pub fn arena_panel(&self, name: &str) -> Panel {
        let about = self.library.arena(name).map(|arena| content_text("about", name, &arena.about));
        Panel {
            picture: Some(Portrait::Arena(name.to_owned())),
            ..Panel::text(display_name(name), about)
        }
    }

    pub fn player_kind_name(&self, player_kind: PlayerKind) -> String {
        match player_kind {
            PlayerKind::Empty => tr!("nobody"),
            PlayerKind::Human(InputDevice::Pad(pad)) => tr!("gamepad-number", number = pad + 1),
            PlayerKind::Human(InputDevice::SecondKeys) => tr!("second-keys"),
            PlayerKind::Human(_) if self.layout.is_touch => tr!("touch"),
            PlayerKind::Human(_) => tr!("keyboard"),
            PlayerKind::Bot(level) => variant_text("bot", level),
        }
    }
}

pub(super) fn name_item(settings: &Settings, draft: &Draft, layout: UiLayout) -> Item {
    let kept = Some(clean_name(settings.name())).filter(|name| !name.is_empty());
    let name = draft.shown_in(TextField::Name).or(kept).unwrap_or_else(|| tr!("none"));
    // Whoever has a touch screen has its keyboard, and so no need of the stock names.
    Item {
        cycles: is_stock_name(settings.name()) && !layout.is_touch,
        ..Item::choice(tr!("name"), name, MenuAction::Type(TextField::Name))
    }
}

pub(super) fn switch(label: String, is_on: bool, action: MenuAction) -> Item {
    Item::choice(label, if is_on { tr!("on") } else { tr!("off") }, action)
}

/// The item that turns the pages of a long list. `page` counts from 0.
pub(super) fn page_turner(page: usize, pages: usize, action: MenuAction) -> Item {
    Item::choice(tr!("page"), tr!("page-of", page = page + 1, pages = pages), action)
}

pub(super) fn back_to(screen: Screen) -> Item {
    Item::button(tr!("back"), MenuAction::Open(screen))
}

pub(super) fn invitation_panel(link: &Link, caveat: Option<String>) -> Panel {
    if link.internet().is_some_and(|internet| !internet.has_page()) {
        return Panel::text(tr!("send-code"), [link.to_string(), tr!("paste-there")]);
    }
    let panel = Panel::text(tr!("send-link"), [link.to_string()].into_iter().chain(caveat));
    Panel { qr_link: Some(link.to_string()), ..panel }
}
