//! Starts a synctest at once, or a match over matchbox when everyone has come. A desync ends the
//! program.

use bevy::prelude::*;
use bevy_ggrs::ggrs::DesyncDetection;
use bevy_ggrs::prelude::*;
use bevy_matchbox::matchbox_signaling::SignalingServer;
use bevy_matchbox::matchbox_socket::RtcIceServerConfig;
use bevy_matchbox::prelude::*;

use crate::Options;
use crate::game::{Config, spawn_players};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, begin).add_systems(Update, (gather, watch));
    app.add_observer(|mismatch: On<SyncTestMismatch>, mut exit: MessageWriter<AppExit>| {
        fail(&mut exit, format!("a desync on frames {:?}", mismatch.mismatched_frames));
    });
}

fn fail(exit: &mut MessageWriter<AppExit>, cause: String) {
    eprintln!("error: {cause}");
    exit.write(AppExit::error());
}

fn builder(options: &Options) -> Result<SessionBuilder<Config>> {
    Ok(SessionBuilder::new().with_num_players(options.players.into())?)
}

fn begin(
    mut commands: Commands,
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let mut room = options.join.clone();
    if let Some(address) = options.host {
        let mut server = SignalingServer::full_mesh_builder(address).build();
        match server.bind() {
            Ok(address) => {
                let room = room.insert(format!("ws://{address}"));
                println!("Others join with --players {} --join {room}", options.players);
            }
            Err(error) => {
                fail(&mut exit, format!("cannot host on {address}: {error}"));
                return Ok(());
            }
        }
        commands.insert_resource(MatchboxServer::from(server));
    }
    if let Some(room) = room {
        // Left to itself, matchbox would ask a public STUN server.
        let stun = RtcIceServerConfig {
            urls: Vec::from_iter(options.stun.clone()),
            username: None,
            credential: None,
        };
        commands
            .open_socket(WebRtcSocketBuilder::new(room).ice_server(stun).add_unreliable_channel());
    } else {
        let session = builder(&options)?.with_check_distance(7).start_synctest_session()?;
        commands.insert_resource(Session::SyncTest(session));
        spawn_players(&mut commands, options.players);
    }
    Ok(())
}

fn gather(
    mut commands: Commands,
    (mut socket, session): (If<ResMut<MatchboxSocket>>, Option<Res<Session<Config>>>),
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    if session.is_some() {
        return Ok(());
    }
    if socket.try_update_peers().is_err() {
        fail(&mut exit, "the matchbox server does not answer".into());
    } else if socket.players().len() > usize::from(options.players) {
        fail(
            &mut exit,
            format!(
                "more than {} are in the room; give everyone the same --players",
                options.players
            ),
        );
    } else if socket.players().len() == usize::from(options.players) {
        let mut session = builder(&options)?.with_input_delay(2);
        session = session.with_desync_detection_mode(DesyncDetection::On { interval: 30 });
        for (seat, player) in socket.players().into_iter().enumerate() {
            session = session.add_player(player, seat)?;
        }
        commands.insert_resource(Session::P2P(session.start_p2p_session(socket.take_channel(0)?)?));
        spawn_players(&mut commands, options.players);
    }
    Ok(())
}

fn watch(mut session: If<ResMut<Session<Config>>>, mut exit: MessageWriter<AppExit>) {
    let Session::P2P(session) = &mut **session else { return };
    for event in session.events() {
        match event {
            GgrsEvent::DesyncDetected { frame, .. } => {
                fail(&mut exit, format!("a desync on frame {frame}"))
            }
            GgrsEvent::Disconnected { .. } => println!("A player has left."),
            _ => {}
        }
    }
}
