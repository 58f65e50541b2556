//! Sounds and sparks that play once, however often their frame is simulated.
//!
//! Invariant: every `Cancelled` follows a `Started` of the same value, and what is left is what the
//! final frames fired.

use core::marker::PhantomData;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, LoadWorld, RollbackFrameCount};

/// A rollback may move an effect by this many frames, and it is still the one that has been played.
const SLACK: u32 = 4;

/// Lets systems in `GgrsSchedule` fire [`Effects`] of type `T`. [The crate's example](crate) uses
/// it.
#[derive(Debug)]
pub struct EffectPlugin<T>(PhantomData<T>);

impl<T> Default for EffectPlugin<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Plugin for EffectPlugin<T> {
    fn build(&self, app: &mut App) {
        app.add_message::<Effect<T>>()
            .insert_resource(Ledger::<T> { standing: Vec::new(), doubted: Vec::new() });
        app.add_systems(LoadWorld, doubt::<T>).add_systems(Last, settle::<T>);
    }
}

/// What to play or to stop. Read it with a `MessageReader` outside `GgrsSchedule`, as [the crate's
/// example](crate) does.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<T: Send + Sync + 'static> {
    /// It has been fired for the first time, perhaps on a predicted frame.
    Started(T),
    /// A rollback has shown that it never happened.
    Cancelled(T),
}

/// Fires effects from `GgrsSchedule`. [The crate's example](crate) uses it.
#[derive(SystemParam)]
pub struct Effects<'w, T: Send + Sync + 'static> {
    ledger: ResMut<'w, Ledger<T>>,
    frame: Res<'w, RollbackFrameCount>,
    messages: MessageWriter<'w, Effect<T>>,
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Effects<'_, T> {
    /// Starts `effect`, unless a rollback is repeating an equal one from within 4 frames of this.
    /// So let it say who did what, and leave out what a rollback would shift, such as a position.
    pub fn fire(&mut self, effect: T) {
        let (now, doubted) = (self.frame.0, &mut self.ledger.doubted);
        let equal = doubted.iter().enumerate().filter(|(_, (_, other))| *other == effect);
        let nearest = equal.map(|(place, (frame, _))| (frame.abs_diff(now), place)).min();
        match nearest.filter(|(apart, _)| *apart <= SLACK) {
            Some((_, place)) => drop(doubted.remove(place)),
            None => drop(self.messages.write(Effect::Started(effect.clone()))),
        }
        self.ledger.standing.push((now, effect));
    }
}

/// What has been started and is not final yet, each with its frame. It is not rolled back.
#[derive(Resource)]
struct Ledger<T> {
    standing: Vec<(i32, T)>,
    /// From frames that have been rolled back, and not fired again so far.
    doubted: Vec<(i32, T)>,
}

fn doubt<T: Send + Sync + 'static>(ledger: ResMut<Ledger<T>>, now: Res<RollbackFrameCount>) {
    let Ledger { standing, doubted } = ledger.into_inner();
    doubted.extend(standing.extract_if(.., |(frame, _)| *frame > now.0));
}

fn settle<T: Send + Sync + 'static>(mut effects: Effects<T>, confirmed: Res<ConfirmedFrameCount>) {
    let now = effects.frame.0;
    // One that is ahead is from a session that has ended.
    effects.ledger.standing.retain(|(frame, _)| (confirmed.0 + 1..=now).contains(frame));
    let undone = effects.ledger.doubted.extract_if(.., |(frame, _)| frame.abs_diff(now) >= SLACK);
    effects.messages.write_batch(undone.map(|(_, effect)| Effect::Cancelled(effect)));
}
