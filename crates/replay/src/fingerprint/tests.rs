//! That the scripts use what they stand for, and between them all that content can ask for.

use std::collections::BTreeSet;

use coyote_content::{Content, Ruleset};
use coyote_core::data::Rules;
use coyote_core::{Event, Outcome};
use serde_json::Value;

use super::*;

fn events(script: &Script) -> Vec<(u32, Event)> {
    let mut all = Vec::new();
    script.play(|state, events| all.extend(events.iter().map(|event| (state.frame(), *event))));
    all
}

fn used(rules: &Rules) -> Vec<&'static str> {
    FEATURES.iter().filter(|(_, is_used)| is_used(rules)).map(|(name, _)| *name).collect()
}

#[test]
fn the_base_script_has_all_that_any_match_has_and_no_feature() {
    let script = Script::of(None);
    let seen = format!("{:?}", events(&script));
    let signs = "Buffered Coyote Dodge Land outcome:Hit Guarded Parried Invulnerable GuardBreak Knockout Bounds round:3";
    let missing: Vec<_> =
        signs.split(' ').filter(|sign| !seen.replace(' ', "").contains(sign)).collect();
    assert_eq!((missing, used(script.simulation.setup().rules())), (vec![], vec![]));
}

#[test]
fn each_features_script_uses_it_and_plays_unlike_every_other() {
    let base = events(&Script::of(None));
    let mut others = vec![base[..base.partition_point(|(frame, _)| *frame <= 240)].to_vec(), base];
    for (name, _) in FEATURES {
        let script = Script::of(Some(name));
        let events = events(&script);
        let lands = |(_, event): &(u32, Event)| matches!(event, Event::Hit(hit) if hit.move_id.index() == 1 && hit.outcome == Outcome::Hit);
        assert!(used(script.simulation.setup().rules()).contains(name), "{name} is not used");
        assert!(events.iter().any(lands), "in {name}, the move on trial never lands");
        assert!(!others.contains(&events), "{name} changes nothing");
        others.push(events);
    }
}

#[test]
fn the_scripts_reach_each_outcome_of_their_features() {
    for (name, signs) in [
        ("grab", "Grabbed GrabBreak"),
        ("armour", "Armoured"),
        ("counter", "Countered"),
        ("invulnerable", "Invulnerable"),
        ("route", "Crushed"),
        ("crumble", "Crumble"),
        ("spring", "Spring"),
        ("hazard", "hazard:0 hazard:1"),
        ("items", "ItemComing Pickup ItemLost"),
        ("lives", "Respawn RoundEnd"),
        ("hill", "Respawn HillMove"),
        ("credit", "by:Some by:None"),
    ] {
        let seen = format!("{:?}", events(&Script::of(Some(name)))).replace(' ', "");
        assert!(signs.split(' ').all(|sign| seen.contains(sign)), "{name}");
    }
}

#[test]
fn a_change_to_one_feature_shows_in_just_the_matches_that_use_it() {
    let zone = FEATURES.iter().position(|(name, _)| *name == "zone");
    let differs = |fighters: [&str; 2]| {
        let setup = MatchSetup::new(Content::stock().rules("canyon", fighters).unwrap()).unwrap();
        let other_build = |place| played(place) ^ u64::from(place == zone);
        combined(|(_, is_used)| is_used(setup.rules()), other_build) != fingerprint_for(&setup)
    };
    assert_eq!([["duelist", "ranger"], ["duelist", "warden"]].map(differs), [true, false]);
}

fn gather_keys(value: &Value, keys: &mut BTreeSet<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        keys.extend(key.split('/').map(str::to_owned));
        gather_keys(inner, keys);
    }
    value.as_array().into_iter().flatten().for_each(|inner| gather_keys(inner, keys));
}

#[test]
fn every_field_of_the_stock_content_is_set_by_some_script() {
    let (content, mut fields) = (Content::stock(), BTreeSet::new());
    let mut scripted = BTreeSet::from(["roster", "kind", "team", "start"].map(str::to_owned));
    for text in [include_str!("base.json"), include_str!("features.json")] {
        gather_keys(&serde_json::from_str(text).unwrap(), &mut scripted);
    }
    for arena in content.arena_names() {
        let mut rules = content.rules(arena, content.fighter_names()).unwrap();
        content.apply_ruleset(&mut rules, &Ruleset::new(None, true));
        gather_keys(&serde_json::to_value(rules).unwrap(), &mut fields);
    }
    assert!(
        fields.len() > 80 && fields.is_subset(&scripted),
        "add a feature for {:?}",
        &fields - &scripted
    );
}
