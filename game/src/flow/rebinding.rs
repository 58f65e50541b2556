//! Changes the bindings. Whatever changes besides the chosen control is told, and every change can
//! be undone until the player leaves the page.

use bevy::prelude::*;

use super::activation::Activated;
use super::preferences::Preference;
use super::screen::{FlowCommands, Screen};
use crate::controls::{BindingSet, Bindings, Control};
use crate::settings::Settings;
use crate::words::{tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>().add_observer(rebind).add_observer(reset_or_undo);
    app.add_systems(OnExit(Screen::Controls), |mut history: ResMut<History>| history.0.clear());
}

/// The player has chosen the key or the button called `name` for a control.
#[derive(Event)]
pub struct Rebind {
    pub binding_set: BindingSet,
    pub control: Control,
    pub name: String,
}

/// The bindings from before each change, oldest first.
#[derive(Resource, Default)]
struct History(Vec<Bindings>);

fn rebind(
    rebind: On<Rebind>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    mut history: ResMut<History>,
) {
    let Rebind { binding_set, control, ref name } = *rebind;
    if settings.bindings.name(binding_set, control) == name {
        return;
    }
    history.0.push(settings.bindings.clone());
    if let Some((other_set, other)) = settings.bindings.bind(binding_set, control, name) {
        let mut loser = variant_text("control", other);
        if other_set != binding_set {
            let is_second = other_set == BindingSet::SecondKeys;
            loser +=
                &format!(" ({})", if is_second { tr!("second-keys") } else { tr!("keyboard") });
        }
        let (key, instead) = (settings.key(binding_set, control), settings.key(other_set, other));
        commands.notify(tr!("key-swapped", key = key, control = loser, instead = instead));
    }
}

fn reset_or_undo(
    activated: On<Activated<Preference>>,
    mut commands: Commands,
    mut settings: ResMut<Settings>,
    mut history: ResMut<History>,
) {
    match activated.action {
        Preference::ResetBindings => {
            let before = std::mem::take(&mut settings.bindings);
            history.0.extend((before != settings.bindings).then_some(before));
            commands.notify(tr!("keys-reset"));
        }
        Preference::UndoBindings => match history.0.pop() {
            Some(before) => {
                settings.bindings = before;
                commands.notify(tr!("undone"));
            }
            None => commands.notify(tr!("nothing-to-undo")),
        },
        _ => {}
    }
}
