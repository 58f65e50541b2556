//! Starts a synctest at once, or a match in the socket's room when everyone has come. A desync ends
//! the program.

use bevy::prelude::*;
use bevy::time::TimeSystems;
use bevy_ggrs::ggrs::DesyncDetection;
use bevy_ggrs::prelude::*;
use coyote_socket::Socket;

use crate::game::{Config, spawn_players};
use crate::{Options, platform};

pub fn plugin(app: &mut App) {
    if app.world().contains_non_send::<Socket>() {
        // GGRS runs between these two, so no packet waits for the next frame.
        app.add_systems(First, receive.after(TimeSystems)).add_systems(Last, flush);
        let is_waiting = not(resource_exists::<Session<Config>>);
        app.add_systems(Update, ((explain_wait, gather).run_if(is_waiting), watch));
    } else {
        app.add_systems(Startup, start_synctest);
    }
    app.add_observer(|mismatch: On<SyncTestMismatch>, mut exit: MessageWriter<AppExit>| {
        fail(&mut exit, format!("a desync on frames {:?}", mismatch.mismatched_frames));
    });
}

fn fail(exit: &mut MessageWriter<AppExit>, cause: String) {
    platform::complain(&format!("error: {cause}"));
    exit.write(AppExit::error());
}

fn builder(options: &Options) -> Result<SessionBuilder<Config>> {
    Ok(SessionBuilder::new().with_num_players(options.players.into())?)
}

fn start_synctest(mut commands: Commands, options: Res<Options>) -> Result {
    let session = builder(&options)?.with_check_distance(7).start_synctest_session()?;
    commands.insert_resource(Session::SyncTest(session));
    spawn_players(&mut commands, options.players);
    Ok(())
}

fn receive(mut socket: NonSendMut<Socket>, time: Res<Time<Real>>) {
    socket.update(time.delta());
    // Events are kept until they are taken, and GGRS has its own for a player who leaves.
    socket.take_events();
}

fn flush(mut socket: NonSendMut<Socket>) {
    socket.flush();
}

/// Gives up on a room that has never let us in. The socket may yet mend any other problem.
fn explain_wait(
    socket: NonSend<Socket>,
    mut told: Local<Option<coyote_socket::Error>>,
    mut exit: MessageWriter<AppExit>,
) {
    let problem = socket.problem();
    match &problem {
        Some(problem) if !socket.has_joined() => fail(&mut exit, problem.to_string()),
        Some(problem) if told.as_ref() != Some(problem) => {
            platform::complain(&format!("Still waiting: {problem}"));
        }
        _ => {}
    }
    *told = problem;
}

fn gather(
    mut commands: Commands,
    mut socket: NonSendMut<Socket>,
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    // Everyone sorts the same ids, and so agrees on the seats.
    let mut ids: Vec<_> = socket.peers().map(|peer| peer.id).chain([socket.id()]).collect();
    ids.sort();
    let players = options.players;
    if ids.len() > players.into() {
        let cause =
            format!("more than {players} are in the room; give everyone the same --players");
        fail(&mut exit, cause);
    } else if ids.len() == usize::from(players) {
        let mut session = builder(&options)?.with_input_delay(2);
        session = session.with_desync_detection_mode(DesyncDetection::On { interval: 30 });
        for (seat, id) in ids.into_iter().enumerate() {
            let player = if id == socket.id() { PlayerType::Local } else { PlayerType::Remote(id) };
            session = session.add_player(player, seat)?;
        }
        commands.insert_resource(Session::P2P(session.start_p2p_session(socket.ggrs_channel())?));
        spawn_players(&mut commands, players);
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
            GgrsEvent::Disconnected { .. } => platform::say("A player has left."),
            _ => {}
        }
    }
}
