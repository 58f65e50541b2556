//! What a guest can and cannot get from a room. Each test has a control, in which the host does it.

use coyote_core::data::MatchKind;

use super::{Party, SECOND};
use crate::Room;
use crate::messages::{Handover, Message};

/// A host, a guest and a spectator. The one at `designer` has 40 kB of files of its own.
fn with_designer(designer: usize) -> Party {
    let mut party = Party::new(0).made_by("0");
    let stock = party.content.clone();
    for index in 0..3 {
        party.content = stock.clone();
        if index == designer {
            let duelist = include_str!("../../../../assets/fighters/duelist.ron");
            let draft = format!("// {}\n{duelist}", "unpublished ".repeat(3400));
            party.content.add_file("draft.ron", draft).unwrap();
        }
        party.enter(&index.to_string()).profile_mut().spectates = index == 2;
    }
    party
}

#[test]
fn only_the_host_sends_its_files_however_the_others_are_asked() {
    for designer in 0..3 {
        let mut party = with_designer(designer);
        let (id, asker) = (party.peer(designer), (designer + 1) % 3);
        party[asker].member.tell(id, &Message::AskForContent);
        party.run(3 * SECOND);
        let peers = party[designer].socket().unwrap().peers();
        let sent: Vec<_> = peers.map(|peer| peer.sent_bytes > 40_000).collect();
        assert_eq!(sent, [designer == 0; 2]);
        let has_draft = |room: &Room| {
            room.hosts_content().is_some_and(|content| content.fighter_names().contains(&"draft"))
        };
        assert_eq!(party.rooms.iter().any(has_draft), designer == 0);
    }
}

#[test]
fn the_host_sends_its_files_only_to_those_who_ask() {
    let mut party = with_designer(0);
    // A bare socket is connected like anyone else, and asks for nothing.
    let mut quiet = party.network.join(&party.link, &super::options("quiet")).unwrap();
    for _ in 0..300 {
        quiet.update(party.step);
        party.step();
    }
    let sent = |to| party[0].socket().unwrap().peer(to).unwrap().sent_bytes > 40_000;
    assert_eq!([sent(quiet.id()), sent(party.peer(1))], [false, true]);
}

#[test]
fn a_guest_who_claims_to_have_come_first_is_not_host() {
    for has_maker in [true, false] {
        let mut party = Party::new(0);
        party = if has_maker { party.made_by("host") } else { party };
        party.enter("host");
        party.enter("friend");
        party.run(5 * SECOND);
        // Its clock says that it has been in the room for an hour, and it names nobody as earlier.
        party.knock("usurper", false);
        party.run_until(|party| party[2].socket().unwrap().has_joined());
        party[2].update(3600 * SECOND, |_, _, _| Default::default());
        party.settle();
        party[2].member.own.handover = Some(Handover { to: party.peer(2), number: 9 });
        party.run(SECOND);
        assert_eq!(party.hosts()[..2], ["host"; 2]);
    }
}

#[test]
fn the_maker_is_host_even_when_a_guest_did_come_first() {
    for (maker, host) in [("host", "host"), ("nobody", "early")] {
        let mut party = Party::new(0).made_by(maker);
        party.enter("early");
        party.run(5 * SECOND);
        party.enter("host");
        assert_eq!(party.hosts(), [host; 2]);
    }
}

#[test]
fn only_the_host_can_hand_over_and_the_role_can_be_handed_back() {
    let mut party = Party::new(0).made_by("0").with(3);
    for (from, to, host) in [(1, 2, "0"), (0, 2, "2"), (0, 1, "2"), (2, 0, "0"), (0, 1, "1")] {
        let to = party.peer(to);
        _ = party[from].as_host().map(|mut host| host.hand_over(to));
        party.run(SECOND);
        assert_eq!(party.hosts(), [host; 3]);
    }
    party[1].terms_mut().arena = Some("terraces".to_owned());
    party.start(9000);
    assert_eq!(party[0].game_mut().unwrap().simulation().setup().rules().arena_name, "terraces");
}

#[test]
fn a_host_who_was_handed_the_role_keeps_it_when_the_maker_leaves() {
    let mut party = Party::new(0).made_by("0").with(3);
    let last = party.peer(2);
    _ = party[0].as_host().map(|mut host| host.hand_over(last));
    party.run(SECOND);
    party.rooms.remove(0);
    party.run(SECOND);
    assert_eq!(party.hosts(), ["2"; 2]);
}

#[test]
fn a_host_who_switches_app_is_waited_for_for_a_minute_and_one_who_leaves_is_not() {
    for (says_goodbye, away, is_waited_for) in
        [(false, 50, true), (false, 80, false), (true, 2, false)]
    {
        let mut party = Party::new(0).on_internet().made_by("0").with(3);
        let (id, maker) = (party.peer(0), party.rooms.remove(0));
        let _asleep = (!says_goodbye).then_some(maker);
        for room in &mut party.rooms {
            room.profile_mut().ready = true;
            room.terms_mut().frames = Some(9000);
        }
        party.run(away * SECOND);
        assert_eq!(party[0].fell_silent(id), !says_goodbye);
        assert_eq!((party[0].is_host_away(), party.frames(0) == 0), (is_waited_for, is_waited_for));
    }
}

#[test]
fn only_the_hosts_terms_count_even_where_it_has_chosen_none() {
    for chooser in [1, 0] {
        let mut party = Party::of(2);
        let terms = party[chooser].terms_mut();
        terms.arena = Some("terraces".to_owned());
        terms.round_frames = Some(60);
        terms.frames = Some(9000);
        for room in &mut party.rooms {
            room.profile_mut().ready = true;
        }
        party.run_until(|party| party.frames(1) > 0);
        let rules = party[1].game_mut().unwrap().simulation().setup().rules();
        let is_chosen = [
            rules.arena_name == "terraces",
            rules.options.round_frames == 60,
            rules.options.kind == MatchKind::Endless,
        ];
        assert_eq!(is_chosen, [chooser == 0; 3]);
    }
}
