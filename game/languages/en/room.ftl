### What is said only online.

## Hosting and joining

online-about = Host to get a link for your friends, or join theirs.
host-internet = Host on the internet
host-server = Host on this server
host-network = Host on this network
paste-link = Paste a link and join
type-link = Type a link
turn-server = TURN server
not-usable = (not usable)
internet = The internet
internet-about = Friends anywhere can join. You meet through public relays.
server = This server
server-about = Anyone who can open this page can join.
network = This network
network-about = Friends on your Wi-Fi or VPN can join. Nobody else is contacted.
hide-address = Hide my address
turn-about = For networks that let no path through, and for hiding your address: turn:USER:PASSWORD@HOST:PORT
turn-unused = Your TURN server is not used. Write it as turn:USER:PASSWORD@HOST:PORT.
consent-about = The game will contact the third parties named here. They see your IP address, but not your name or your match. Everyone who has the link learns your IP address too.
consent-when-hidden = The game will contact the relays named here, and your own TURN server. They see your IP address, but not your name or your match. The other players do not see it.
relays = Relays that introduce you
ice-servers = Servers that find you a path
test-connection = Test my connection
doctor-running = Testing, for up to ten seconds...
doctor-reachable = Friends will reach you from any network.
doctor-mostly-reachable = Most friends will reach you. For one who cannot, set a TURN server, or have a third friend join.
doctor-needs-turn = Your network has a strict NAT, so most friends will not reach you. Set a TURN server, or try another network.
doctor-local-only = No STUN server answers, so only friends on your own network will reach you. Try another network.
doctor-relays-busy = The relays are busy, so friends will be slow to find you. Try again in a minute.
doctor-wrong-clock = No relay takes this device's time. Set its date, time and time zone.
doctor-no-relay = No relay works, so friends cannot find you. Check your connection, or try another network.
doctor-no-webrtc = WebRTC is turned off here, or has no network. Only a room on a server will work.
doctor-works = { $name }: works
doctor-fails = { $name }: does not work
clock = Your clock
doctor-clock = It is wrong by about { $minutes } minutes. The game allows for that, but do set it.
agree = Agree and go on
try-again = Try again
leave-for-good = Leave for good
link-stays = The link still leads there
link-first = Copy or type your friend's link first.
bad-link = That link cannot be joined: { $cause }.
no-page = Desktop only: this game has no web client to serve.
page-building = Browsers cannot join yet. { $progress }
page-built = Browsers can join now.
leave-question = Leave this room? You will need its link to come back.
stay = Stay
go-back-in = Go back in
name-question = What should your friends call you?
heading-leave = LEAVE
heading-away = AWAY
heading-full = ROOM FULL
heading-removed = REMOVED
you-were-removed = The host has removed you from the room.
if-full = Try again when someone has left.
if-no-server = Check your connection, and ask the host whether their game is still open.
if-no-relays = Check your connection, or try another network.

## The lobby

ready = Ready up
ready-undo = Ready! (press to undo)
copy-link = Copy the link
share = Share
players-here = On this device
guest = Guest { $number }
guests-team = Guest { $number }'s team
guest-on-keys = A guest with no gamepad has the second keys. Settings, then Controls, shows them.
all-in-turn = All in turn
watch-match = Watch the match
spar = Fight a bot while you wait
only-watch = Only watch
take-seat = Take a seat
send-link = Send friends this link
send-code = Send friends this code
paste-there = They paste it under Play online.
link-copied = Link copied. Send it to a friend.
no-clipboard = The clipboard cannot be used here. Send the link by hand.
in-the-room = In the room
name-and-you = { $name } (you)
their-guest = + guest
state-fighting = fighting
state-watching = watching
state-no-seat = no seat
state-ready = READY
state-choosing = choosing
holdup-lost = The connection is lost. Trying again...
holdup-unreachable = Someone has the link, but cannot be reached.
holdup-looking = Looking for the others...
holdup-nobody = Nobody is here yet. Your friend may be in another app, so wait for them.
holdup-relays = The relays are busy. Meeting can take a minute.
holdup-watching = You will watch the next match.
holdup-full = Every seat is taken. You sit this match out, and play the one after.
holdup-host = Waiting for the host, who may have switched app.
holdup-match = A match is on. You can join the next one.
holdup-friend = Waiting for a friend to open the link.
holdup-players = Waiting until { $count } players are here.
holdup-one-team = Everyone is on one team. Someone has to change.
holdup-ready = The match starts when everyone is ready.
fight-bots = Fight bots now
seats = People and bots
name-and-host = { $name } (host)
state-idle = away
state-benched = benched
state-countdown = benched in { $seconds }
next-match = Next match
play-next = Play the next one
holdup-gone = The others have gone. If they have only reloaded, they will be back in a moment.
holdup-crowded = There are too few seats for everyone on this device. With fewer players here you play sooner.
holdup-no-foe = Nobody else has a seat. Wait for them, or have the host add a bot.
holdup-idle = You were away, so you are on the bench. Press anything to play again.
holdup-benched = The host has put you on the bench.
holdup-countdown = Are you there? The others are waiting, and you will be benched in { $seconds }.

## The host's pages

heading-seats = SEATS
seats-about = A friend who arrives during a match takes a bot's seat.
bots = Bots
bench = Put on the bench
unbench = Let them play
hand-over = Make them host
remove = Remove from the room
bench-about = Someone on the bench watches until you let them play.
remove-about = Someone who is removed cannot come back by reloading. If they return on another device, remove them again and move everyone to a new link.
new-link = Move everyone to a new link
moving = Moving everyone to a new link...
cannot-move = The room can move only between matches.
moved = The room has a new link. The old one does not lead here any more.

## The evening

tally = Tonight: { $count ->
    [one] { $count } match
   *[other] { $count } matches
}
wins-of = { $name } { $count }
a-bot = a bot
last-won-by = The last was won by { $who }.
last-was-drawn = The last was a draw.
say = Say
says = { $name }: { $what }
phrase-hello = Hello!
phrase-wait = One sec.
phrase-nice = Nice one!
phrase-goodgame = Good game.
phrase-again = One more?
phrase-last = My last match.
call-pause = Pause for everyone
pauses-left = { $count } left
end-pause = End the pause
paused-by = { $name } has paused. Play goes on in { $seconds }.

## What happens in a room

drops-in = { $name } has taken a bot's seat.
was-removed = { $name } was removed.
was-idle = { $name } is away, and goes to the bench.
was-benched = { $name } goes to the bench.
are-you-there = Are you there? Press anything to keep your seat.
is-host = { $name } is the host now.
you-are-host = You are the host now.
ended-meanwhile = The match ended while you were away.
friend-here = A friend is here! Leave this match to meet them.
has-left = { $name } has left.
fell-silent = Lost touch with { $name }.
bot-stands-in = { $name } has left. A bot stands in.
lost-touch = Lost touch with { $name }. A bot stands in.
is-back = { $name } is back.
you-left = You have left the match. A bot plays until you are back.
returning = Catching up with the match, to take your seat.
match-gone = the match that you were in is over, or everyone has left it
rules-changed = The rules have changed. Ready up again.
room-lost = The connection to the room is lost ({ $cause }). Trying again...
room-regained = Connected to the room again.
desync = The games disagreed ({ $what }), and went back a moment. A report is in Replays.
desync-unsaved = The games disagreed ({ $what }), and went back a moment. A report could not be saved: { $cause }.
not-recorded = This match cannot be recorded: { $cause }
