### The interface in English. Every other language has each of these messages, with the same variables.

## Words that many screens have

back = Back
leave = Leave
done = Done
ok = OK
cancel = Cancel
skip = Skip
on = On
off = Off
none = (none)
name = Name
page = Page
page-of = { $page } of { $pages }
and = { $one } and { $other }
sorry = Sorry: { $cause }.
connecting = Connecting...
fighter = Fighter
arena = Arena
rules = Rules
items = Items
settings = Settings
team-choice = Team
team = Team { $letter }
alone = No team
player = Player { $number }
milliseconds = { $count } ms
frames = { $count ->
    [one] { $count } frame
   *[other] { $count } frames
}

## Headings and banners. Latin capitals are drawn in the game's own lettering.

heading-online = PLAY ONLINE
heading-consent = INTERNET PLAY
heading-offline = OFFLINE
heading-lobby = LOBBY
heading-local = PLAY LOCAL
heading-rules = RULES
heading-fighter = FIGHTER
heading-arena = ARENA
heading-training = TRAINING
heading-replays = REPLAYS
heading-menu = MENU
heading-paused = PAUSED
heading-moves = MOVES
heading-finale = REPLAY
heading-victory = VICTORY
heading-defeat = DEFEAT
heading-results = RESULTS
heading-graduation = WELL DONE
heading-settings = SETTINGS
heading-name = NAME
heading-comfort = COMFORT
heading-controls = CONTROLS
banner-fight = FIGHT!
banner-time = TIME
banner-knockout = KO!

## The title

motto = Send a link. Fight in seconds.
fight-now = Fight now
learn = Learn to fight
start-here = New here?
play-online = Play online
play-local = Play local
training = Training
replays = Replays
quit = Quit

## The lesson

teacher = Teacher
lesson-strike = Hit
lesson-strike-how = Press { $key } to hit the teacher.
lesson-jump = Jump
lesson-jump-how = Run at the gap, and jump it with { $key }.
lesson-heavy = A heavy attack is slow, and hurts more
lesson-heavy-how = Hit from further away with { $key }.
lesson-special = Every fighter has a special
lesson-special-how = Stand close, and spin with { $key }.
lesson-dodge = A dodge passes through anything
lesson-dodge-how = Stay close, and press { $key } as the hammer swings.
lesson-run = Run
lesson-run-how = Run to the light with { $steering }.
lesson-late = A late jump still works
lesson-late-how = Run right off the edge, and press { $key } just after it.
lesson-early = An early jump works too
lesson-early-how = Jump with { $key }, and press it again just before you land.
lesson-chain = A hit leads to the next
lesson-chain-how = Hit with { $key }, and press it again as each blow lands: three in all.
lesson-guard = A guard beats an attack
lesson-guard-how = Stay close, and hold { $key } to stop the hammer.
lesson-grab = A grab beats a guard
lesson-grab-how = Get close, and grab with { $key }.
lesson-passed = That's it!
advice-edge = Mind the edge. Have another go.
advice-gap = Jump just before the edge, and keep running. Have another go.
advice-fast = Too fast: wait for each blow to land, and then press. Have another go.
advice-slow = Too slow: press again as each blow lands. Have another go.
advice-guard = Hold it before the hammer falls. Have another go.
advice-dodge = A dodge is short, so press just before the hammer lands. Have another go.
advice-grab = A guard stops an attack, but not a grab. Have another go.
advice-ledge = Press just as your feet leave the ground. Have another go.
left-thumb = your left thumb
skip-task = Skip this step
leave-lesson = Leave the lesson
graduation-about = A guard beats an attack, a grab beats a guard, and an attack beats a grab. The pause menu lists the rest of your moves.

## The verdicts that the lesson passes on. Their ids and variables are those of a trace's misses.

coach-coyote-expired = { $frames ->
    [one] { $frames } frame late. Have another go.
   *[other] { $frames } frames late. Have another go.
}
coach-jump-buffer-expired = { $frames ->
    [one] { $frames } frame early. Have another go.
   *[other] { $frames } frames early. Have another go.
}
coach-out-of-range = { $metres } m short. Get closer.
coach-guard-facing-away = Your guard faced the other way. Have another go.

## Local play and choosing

local-about = Up to four fighters. Press one to change it.
fight = Fight!
add-fighter = + Add a fighter
played-by = Played by
nobody = Nobody
keyboard = Keyboard
second-keys = 2nd keys
touch = Touch
gamepad = Gamepad
gamepad-number = Gamepad { $number }
bot-easy = Easy bot
bot-normal = Normal bot
bot-hard = Hard bot
bot-master = Master bot
two-sides = A match needs two sides or more.
unplugged = Gamepad { $number } is unplugged. Plug it in to play.
away = Paused while you were away.
moves = Moves
on-the-ground = On the ground
in-the-air = In the air
lean-still = Standing still
lean-toward = Toward the foe
lean-aside = To a side
lean-away = Backing away
when-hit = after a hit
when-guarded = if guarded
when-missed = after a miss
when-countered = when struck
when-held = held
when-released = tapped
when-grounded = on landing
fact-quick = quick
fact-slow = slow
fact-grab = beats a guard
fact-sure-grab = a grab with no escape
fact-low = under a guard
fact-shots = { $count ->
    [one] a shot
   *[other] { $count } shots
}
fact-zone = lingers
fact-summon = sets down an ally
fact-far = long range
fact-wide = wide
fact-shield = shielded
fact-counter = counters an attack
fact-armour = armoured
fact-invulnerable = untouchable
fact-rises = rises
fact-dives = dives
fact-dash = dashes
fact-pulls = pulls
fact-launches = launches
fact-repeats = many hits
fact-damage = { $count } damage
fact-wind-up = winds up
fact-feint = a feint

## The gauntlet

heading-gauntlet = GAUNTLET
gauntlet = Gauntlet
gauntlet-about = Ten stages of ever harder bots, alone or with up to two friends. One loss ends the run.
stage-of = Stage { $number } of { $count }
start-run = Start a run
play-stage = On to stage { $number }
end-run = End the run
best-run = Your best run
stages-cleared = { $cleared } of { $count } stages cleared
stage-cleared = Stage { $number } is cleared.
gauntlet-cleared = You have cleared the whole gauntlet!
run-over = The run ends at stage { $number }.

## The rules of a match

mode = Mode
mode-automatic = Auto: { $mode }
length = Length
rotate-arenas = Rotate arenas
random-arena = Random arena
items-lacking = None to be had
friendly-fire = Friendly fire
health = { $percent }% health
has-health = { $name } has { $percent }% health
with-items = items
without-items = no items
with-friendly-fire = friendly fire
with-tour = arenas in turn
with-random-arena = a random arena

## During a match

you = YOU
waiting-for = Waiting for { $who }...
knocks-out = { $by } knocks out { $name }
falls = { $name } falls
is-crushed = { $name } is crushed
is-out = { $name } is out
hill-moved = The hill has moved
a-draw = A draw
round-to = Round to { $who }
match-to = Match to { $who }
combo-hits = { $count } HITS
link-vacant = away: a bot plays
link-silent = no answer
link-relayed = { $count } ms, relayed
link-forwarded = { $count } ms, forwarded
sparring = Sparring while you wait
watching = Watching
quality-lowered = Quality is now low, to keep up. Settings can change that.
resume = Resume
moves-and-keys = Moves and controls
match-goes-on = The match goes on.
leave-match = Leave the match
stop-watching = Stop watching

## The results

wins-the-match = { $who } wins the match.
rematch = Rematch
waiting-for-others = Waiting for the others (press to undo)
copy-for-another = Copy the link for someone else
change-fighters = Change fighters
back-to-lobby = Back to the lobby
watch-replay = Watch the replay
download-replay = Download the replay
score = Score
score-knockouts = KOs
score-hits = hits
score-damage = damage
award-combo = Chain maker: { $count } hits
award-coyote = { $count ->
    [one] True coyote: a late jump
   *[other] True coyote: { $count } late jumps
}
award-wall = The wall: { $count } blocks
award-wrestler = Wrestler: { $count } grabs
award-scavenger = Scavenger: { $count } items
award-bruiser = Bruiser: most damage

## Settings

name-limit = A name has up to { $count } characters.
volume = Volume
music = Music
effects = Effects
language = Language
this-language = English
fullscreen = Fullscreen
quality = Quality
automatic = Auto
quality-high = High
quality-low = Low
online-delay = Online delay
by-ping = By ping
controls = Controls
comfort = Comfort
large-text = Larger text
flashes = Flashes
screen-shake = Screen shake
rumble = Rumble
press-one = Press...
reset-all = Reset all
undo = Undo
undone = The last change is undone.
nothing-to-undo = There is nothing to undo.
keys-reset = Every control is back to its default. Undo brings yours back.
key-swapped = [{ $key }] was in use, so { $control } is now on [{ $instead }].
settings-set-aside = Your settings could not be read ({ $cause }). They were kept as { $name }.
settings-unread = Your settings could not be read ({ $cause }). Changes will not be saved.
settings-unsaved = Your settings could not be saved: { $cause }

## Controls. The buttons' names must fit a thumb.

control-move = Move
control-up = Up
control-left = Left
control-down = Down
control-right = Right
control-jump = Jump
control-light = Light
control-heavy = Heavy
control-special = Special
control-guard = Guard
control-dodge = Dodge
control-grab = Grab
control-menu = Menu
stick = Stick
arrows = Arrows

## Training

training-about = See every hitbox, and learn why it missed.
train = Train against a dummy
opponent = Opponent
practise = Fight a bot under lag
ping = Ping
loss = Packet loss
overlay = Overlay
time = On resuming
frozen = Frozen
running = Playing
speed = Speed
frame = Frame
save = Save
restore = Restore
reset = Reset
dummy = Dummy
record-dummy = Record the dummy
stop-recording = Stop recording
recording = Recording
as-recorded = As recorded
nothing-recorded = Nothing recorded
export = Export this moment
dismiss = Dismiss the error
leave-training = Leave training
position-saved = Position saved.
scenario-frozen = Time is frozen at the scenario's last frame.
restore-to-go-on = The match is over: restore to go on.
status-time = frame { $frame }   { $speed }
status-dummy = dummy: { $habit }
status-link = { $ping } ms ping   { $loss }% loss   rollbacks up to { $frames } frames
advantage = advantage { $frames }
combo-one = { $damage } damage
combo-loose = { $hits } hits, { $damage } damage, escapable ({ $free } free)
combo-tight = { $hits } hits, { $damage } damage, no escape
meter-you = you
meter-foe = foe
meter-startup = startup
meter-active = active
meter-recovery = recovery
meter-stun = stun
meter-guardstun = guard stun
meter-hitstop = hitstop
meter-invulnerable = dodging
meter-guard = guard
legend-body = body
legend-hurtbox = hurtbox
legend-coming = coming
legend-active = active
legend-spent = spent
legend-clear = clear
legend-blocked = blocked
legend-shield = shield
timer-rehit = { $name }: hit { $hit } in { $left }f
timer-gate = { $name }: shut for { $left }f
timer-buffer = { $button } buffer { $left }f
timer-break = Grab breaks { $left }f
timer-coyote = Coyote time { $left }f
keys-seek = Left Right: seek   Up Down: hits
keys-menu = Esc: menu
tool-overlay = overlay
tool-freeze = freeze
tool-frame = frame
tool-speed = speed
tool-save = save
tool-restore = restore
tool-dummy = dummy
tool-record = record
tool-knockout = KOs
tool-export = export

## Replays and files

replays-none = None yet. Every match is recorded.
replays-order = The newest first. Times are UTC.
replays-where = Where they are
replays-in-browser = This browser keeps your last { $count }.
replays-in-tab = The browser refuses to store them, so they last until this tab is closed.
replays-drop-page = To open a file, drop it on this page.
replays-drop-window = To open another, drop it on this window.
open-file = Open a file...
seek = Seek
jump-to = Skip by
a-hit = Hits
a-knockout = Knockouts
take-over = Take over seat
back-to-replay = Back to the replay
leave-replay = Leave the replay
takeover-too-late = The match is over here. Go back to an earlier moment to take over.
other-rules = From { $time } (frame { $frame }) this version plays this replay differently. The overlay, takeover and export work only before that.
desync-report = This is the report of a { $what }.
replay-cut = This replay was cut short. It plays up to the cut.
replay-damaged = This replay is damaged. It plays up to the damage.
saved-as = Saved as { $name }
downloaded-as = Downloaded as { $name }
export-failed = The scenario could not be saved: { $cause }
reloaded = Reloaded.
loaded = Loaded { $name }.
loaded-unused = { $name } is a look for { $owner }, and nothing is called that. Name it after its fighter or arena.
loaded-for-later = Loaded { $name } for your next training. A replay keeps its own rules.
unreadable = { $name }: cannot be read: { $cause }
wrong-ending = { $name }: its name must end in .ron; rename it to { $better }.
open-after-match = Leave the match to open { $name }.
open-after-room = Leave the room to open { $name }.
open-after-takeover = Go back to the replay to open { $name }.
content-fault = { $fault } (The last good rules stay on. Backspace dismisses this.)

## Modes
## Each has a name, an aim, a length for the menu, a headline for the lobby, a task for the countdown and a
## column of the results. One that counts points also has a banner for when they are reached.

mode-rounds = Rounds
aim-rounds = The last side standing takes the round.
length-rounds = First to { $count }
headline-rounds = Rounds: first to { $count }
task-rounds = Round { $count }
score-rounds = won

mode-lives = Lives
aim-lives = You come back until your lives are gone. The last side with any wins.
length-lives = { $count } lives
headline-lives = { $count } lives
task-lives = { $count } lives each
score-lives = lives

mode-hill = Hill
aim-hill = Stand in the ring, with no foe in it, to score. It moves every 15 seconds.
length-hill = Hold { $count } s
headline-hill = Hill: hold { $count } s
task-hill = Hold the ring for { $count } seconds, with no foe in it
score-hill = held
reached-hill = HELD!
