use super::*;

fn socket_of(link: &Link) -> String {
    let Rendezvous::Server { server, .. } = link.rendezvous() else {
        panic!("{link} names no server")
    };
    websocket(server, link.room())
}

fn own_lists() -> Internet {
    let list = |urls: &[&str]| urls.iter().map(ToString::to_string).collect::<Vec<_>>();
    let internet = Internet::default()
        .with_relays(&list(&["ws://[::1]:7000", "wss://two.example/a?b=c&d."]))
        .unwrap();
    internet.with_ice(&list(&["stun:[::1]", "turn:ann:p&ss#@relay.example"])).unwrap()
}

#[test]
fn an_internet_link_is_short_with_the_stock_lists_and_carries_any_others() {
    assert_eq!(Internet::default().new_room().to_string().len(), 37);
    let without_ice = Internet::default().with_ice(&["none".to_owned()]).unwrap();
    for internet in [
        Internet::default(),
        own_lists(),
        without_ice,
        own_lists().with_page("https://a.example/b/").unwrap(),
    ] {
        let link = internet.new_room();
        assert_eq!(link.to_string().parse(), Ok(link.clone()));
        let code = link.to_string().rsplit('#').next().unwrap().parse::<Link>().unwrap();
        assert_eq!(
            (code.room(), &code.internet().unwrap().relays),
            (link.room(), &internet.relays)
        );
    }
}

#[test]
fn a_link_survives_what_a_chat_does_to_it() {
    let internet = own_lists().with_page("https://pages.example/clash/").unwrap();
    for link in [Link::new_room("http://host:3536/").unwrap(), internet.new_room()] {
        let text = link.to_string();
        for mangled in [
            format!("{text}."),
            format!("(<{text}>), "),
            format!("\u{201c}{text}\u{201d}!\r\n"),
            format!("Join me: {text} now\nor later"),
            text.replace('#', "%23"),
            text.replace('#', ""),
        ] {
            assert_eq!(mangled.parse(), Ok(link.clone()), "{mangled}");
        }
    }
}

#[test]
fn a_wrong_or_missing_letter_of_a_code_is_an_error() {
    let code = name_of(&[7; 16]);
    assert_eq!(code.to_uppercase().parse::<Link>().unwrap().room(), code);
    for place in MARKER.len()..code.len() {
        for letter in ["", "q", "7"].into_iter().filter(|letter| **letter != code[place..=place]) {
            let mut typed = code.clone();
            typed.replace_range(place..=place, letter);
            assert_eq!(typed.parse::<Link>(), Err(LinkError::Mistyped), "{typed}");
        }
    }
}

#[test]
fn a_code_that_has_lost_its_lists_is_an_error() {
    let text = own_lists().new_room().to_string();
    let (name, _) = text.split_once('&').unwrap();
    for cut in [name.to_owned(), format!("{name}&"), format!("{name}&vi")] {
        assert_eq!(cut.parse::<Link>(), Err(LinkError::CutShort));
    }
}

#[test]
fn another_room_keeps_all_but_the_name() {
    for link in [Link::in_room("http://a/?server=http://b", "c").unwrap(), own_lists().new_room()] {
        let other = link.another_room();
        assert_ne!(other.room(), link.room());
        assert_eq!(other.with_room(link.room()), Ok(link.clone()));
        assert!(link.with_room("http://elsewhere/#room").is_err());
    }
}

#[test]
fn whatever_a_damaged_link_is_taken_for_is_written_back_the_same() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let links = [
        Link::on_internet(own_lists().with_page("https://a.example/b/").unwrap(), [7; 16])
            .to_string(),
        "http://host/?server=https://other/#den".to_owned(),
    ];
    for _ in 0..5000 {
        let mut letters: Vec<_> = rng.choice(&links).unwrap().chars().collect();
        let (at, letter) = (
            rng.usize(..letters.len()),
            rng.choice("#&%/=:?@[ \0a2\u{e9}\u{1f43a}".chars().collect::<Vec<_>>()),
        );
        letters.splice(at..letters.len().min(at + rng.usize(..4)), letter);
        if let Ok(link) = letters.into_iter().collect::<String>().parse::<Link>() {
            assert_eq!(link.to_string().parse(), Ok(link));
            accepted += 1;
        }
    }
    assert!((500..4500).contains(&accepted), "{accepted}");
}

#[test]
fn the_websocket_sits_beside_the_page() {
    let websocket = |text: &str| socket_of(&text.parse().unwrap());
    assert_eq!(websocket("http://127.0.0.1:9/#A-1"), "ws://127.0.0.1:9/rooms/a-1");
    assert_eq!(websocket("http://[::1]:9#a"), "ws://[::1]:9/rooms/a");
    assert_eq!(
        websocket("https://games.example/clash/index.html?bot#a"),
        "wss://games.example/clash/rooms/a"
    );
}

#[test]
fn a_link_from_a_static_host_keeps_its_server() {
    let link =
        Link::in_room("https://pages.example/clash/?bot&server=https://play.example/eu/", "a")
            .unwrap();
    assert_eq!(socket_of(&link), "wss://play.example/eu/rooms/a");
    assert_eq!(link.to_string().parse(), Ok(link));
    assert_eq!("http://host/?server=ftp://other#a".parse::<Link>(), Err(LinkError::Scheme));
}

#[test]
fn new_rooms_differ_in_every_letter() {
    let rooms: Vec<_> =
        (0..200).map(|_| Link::new_room("http://host/").unwrap().room.replace('-', "")).collect();
    for place in 0..12 {
        let letters: std::collections::BTreeSet<_> =
            rooms.iter().map(|room| room.as_bytes()[place]).collect();
        assert!(letters.len() > 15, "letter {place} is one of only {letters:?}");
    }
}

#[test]
fn each_kind_of_bad_link_has_its_own_error() {
    let error = |text: &str| text.parse::<Link>().unwrap_err();
    assert!(matches!(error("nonsense"), LinkError::Address(_)));
    assert_eq!(error("ftp://host/#a"), LinkError::Scheme);
    assert_eq!(error("http://host/#"), LinkError::NoRoom);
    assert_eq!(error(&"a".repeat(LONGEST + 1)), LinkError::TooLong);
    assert_eq!(error("http://host/#a/b"), LinkError::BadRoom);
    assert_eq!(error(&format!("http://host/#{}", "a".repeat(33))), LinkError::BadRoom);
    assert!(format!("http://host/#{}", "a".repeat(32)).parse::<Link>().is_ok());
}

#[test]
fn only_its_makers_key_passes_for_the_maker_of_a_room() {
    let [maker, guest] = [(); 2].map(|()| Options::new("game"));
    for blank in [Link::new_room("http://host/").unwrap(), own_lists().new_room()] {
        let link: Link = blank.made_by(&maker).to_string().parse().unwrap();
        let is_maker = |link: &Link, who: &Options| link.is_maker(who.secret_key(link).public());
        assert!(is_maker(&link, &maker));
        assert!(!is_maker(&link, &guest) && !is_maker(&blank, &maker));
    }
    let named = Link::in_room("http://host/", "friday").unwrap();
    assert_eq!(named.made_by(&maker), named);
}
