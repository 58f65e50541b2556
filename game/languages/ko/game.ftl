### The interface in Korean. It is model-translated, and no Korean speaker has checked it.

## Words that many screens have

back = 뒤로
leave = 나가기
done = 완료
ok = 확인
cancel = 취소
skip = 건너뛰기
on = 켜짐
off = 꺼짐
none = (없음)
name = 이름
page = 페이지
page-of = { $page } / { $pages }
and = { $one }, { $other }
sorry = 문제가 생겼습니다: { $cause }.
connecting = 연결 중...
fighter = 파이터
arena = 경기장
rules = 규칙
items = 아이템
settings = 설정
team-choice = 팀
team = { $letter }팀
alone = 개인
player = 플레이어 { $number }
milliseconds = { $count } ms
frames = { $count }프레임

## Headings and banners. Latin capitals are drawn in the game's own lettering.

heading-online = 온라인 대전
heading-consent = 인터넷 대전
heading-offline = 연결 끊김
heading-lobby = 대기실
heading-local = 로컬 대전
heading-rules = 규칙
heading-fighter = 파이터
heading-arena = 경기장
heading-training = 훈련
heading-replays = 리플레이
heading-menu = 메뉴
heading-paused = 일시 정지
heading-moves = 기술
heading-finale = 다시 보기
heading-victory = 승리
heading-defeat = 패배
heading-results = 결과
heading-graduation = 잘했어요
heading-settings = 설정
heading-name = 이름
heading-comfort = 편의 기능
heading-controls = 조작
banner-fight = 시작!
banner-time = 시간 종료
banner-knockout = KO!

## The title

motto = 링크를 보내고, 바로 싸우세요.
fight-now = 바로 대전
learn = 싸우는 법 배우기
start-here = 처음이라면
play-online = 온라인 대전
play-local = 로컬 대전
training = 훈련
replays = 리플레이
quit = 종료

## The lesson

teacher = 사범
lesson-strike = 때리기
lesson-strike-how = { $key } 버튼으로 사범을 때리세요.
lesson-jump = 점프
lesson-jump-how = 틈을 향해 달리다가 { $key } 버튼으로 뛰어넘으세요.
lesson-heavy = 강공격은 느리지만 더 아픕니다
lesson-heavy-how = { $key } 버튼으로 더 멀리서 맞히세요.
lesson-special = 파이터마다 특수기가 있습니다
lesson-special-how = 가까이 서서 { $key } 버튼으로 회전하세요.
lesson-dodge = 회피는 무엇이든 통과합니다
lesson-dodge-how = 가까이 서서 망치가 내려올 때 { $key } 버튼을 누르세요.
lesson-run = 달리기
lesson-run-how = 빛이 있는 곳까지 달리세요. 이동: { $steering }
lesson-late = 늦게 눌러도 점프할 수 있습니다
lesson-late-how = 절벽 끝을 지나자마자 { $key } 버튼을 누르세요.
lesson-early = 일찍 눌러도 점프할 수 있습니다
lesson-early-how = { $key } 버튼으로 점프하고, 착지하기 직전에 다시 누르세요.
lesson-chain = 공격은 다음 공격으로 이어집니다
lesson-chain-how = { $key } 버튼으로 맞히고, 맞을 때마다 다시 눌러 세 번 이으세요.
lesson-guard = 가드는 공격을 이깁니다
lesson-guard-how = 가까이 서서 { $key } 버튼을 누르고 있으면 망치를 막습니다.
lesson-grab = 잡기는 가드를 이깁니다
lesson-grab-how = 가까이 가서 { $key } 버튼으로 잡으세요.
lesson-passed = 바로 그겁니다!
advice-edge = 가장자리를 조심하세요. 다시 해 보세요.
advice-gap = 가장자리 바로 앞에서 점프하고 계속 달리세요. 다시 해 보세요.
advice-fast = 너무 빨랐습니다. 공격이 맞은 뒤에 누르세요. 다시 해 보세요.
advice-slow = 조금 늦었습니다. 맞는 순간마다 다시 누르세요.
advice-guard = 망치가 떨어지기 전에 누르고 있으세요. 다시 해 보세요.
advice-dodge = 회피는 짧으니 망치가 닿기 직전에 누르세요. 다시 해 보세요.
advice-grab = 가드는 공격을 막지만 잡기는 막지 못합니다. 다시 해 보세요.
advice-ledge = 발이 땅에서 떨어지는 순간에 누르세요. 다시 해 보세요.
left-thumb = 왼쪽 엄지
skip-task = 이 단계 건너뛰기
leave-lesson = 튜토리얼 나가기
graduation-about = 가드는 공격을, 잡기는 가드를, 공격은 잡기를 이깁니다. 나머지 기술은 일시 정지 메뉴에 있습니다.

## The verdicts that the lesson passes on. Their ids and variables are those of a trace's misses.

coach-coyote-expired = { $frames }프레임 늦었습니다. 다시 해 보세요.
coach-jump-buffer-expired = { $frames }프레임 빨랐습니다. 다시 해 보세요.
coach-out-of-range = { $metres } m 모자랍니다. 더 가까이 가세요.
coach-guard-facing-away = 가드 방향이 반대였습니다. 다시 해 보세요.

## Local play and choosing

local-about = 최대 4명입니다. 파이터를 눌러 바꾸세요.
fight = 대전 시작!
add-fighter = + 추가
played-by = 조작
nobody = 없음
keyboard = 키보드
second-keys = 2P 키
touch = 터치
gamepad = 게임패드
gamepad-number = 게임패드 { $number }
bot-easy = 초급 봇
bot-normal = 중급 봇
bot-hard = 고급 봇
bot-master = 달인 봇
two-sides = 경기에는 두 편 이상이 필요합니다.
unplugged = 게임패드 { $number }의 연결이 끊겼습니다. 연결하면 계속할 수 있습니다.
away = 자리를 비운 동안 일시 정지했습니다.
moves = 기술
on-the-ground = 지상
in-the-air = 공중
lean-still = 제자리
lean-toward = 상대 쪽으로
lean-aside = 옆으로
lean-away = 물러나며
when-hit = 적중 후
when-guarded = 가드당하면
when-missed = 빗나가면
when-countered = 공격받으면
when-held = 길게
when-released = 짧게
when-grounded = 착지하면
fact-quick = 빠름
fact-slow = 느림
fact-grab = 가드 무시
fact-sure-grab = 풀 수 없는 잡기
fact-low = 하단
fact-shots = 투사체 { $count }발
fact-zone = 장판
fact-summon = 소환
fact-far = 원거리
fact-wide = 광역
fact-shield = 방패
fact-counter = 반격기
fact-armour = 아머
fact-invulnerable = 무적
fact-rises = 상승
fact-dives = 급강하
fact-dash = 이동기
fact-pulls = 끌어당김
fact-launches = 띄움
fact-repeats = 다단 히트
fact-damage = 피해 { $count }
fact-wind-up = 준비 동작
fact-feint = 속임 동작

## The gauntlet

heading-gauntlet = 연속 도전
gauntlet = 연속 도전
gauntlet-about = 점점 강해지는 봇과 싸우는 열 단계입니다. 혼자 또는 친구 두 명까지 함께합니다. 한 번 지면 끝납니다.
stage-of = { $number }단계 / { $count }
start-run = 도전 시작
play-stage = { $number }단계로
end-run = 도전 그만두기
best-run = 내 최고 기록
stages-cleared = { $count }단계 중 { $cleared }단계 통과
stage-cleared = { $number }단계를 통과했습니다.
gauntlet-cleared = 모든 단계를 통과했습니다!
run-over = { $number }단계에서 도전이 끝났습니다.

## The rules of a match

mode = 모드
mode-automatic = 자동: { $mode }
length = 승리 조건
rotate-arenas = 경기장 순환
random-arena = 무작위 경기장
items-lacking = 아이템 없음
friendly-fire = 아군 피해
health = 체력 { $percent }%
has-health = { $name } 체력 { $percent }%
with-items = 아이템 있음
without-items = 아이템 없음
with-friendly-fire = 아군 피해
with-tour = 경기장 순환
with-random-arena = 무작위 경기장

## During a match

you = 나
waiting-for = { $who } 님을 기다리는 중...
knocks-out = { $by } 님이 { $name } 님을 쓰러뜨렸습니다
falls = { $name } 추락
is-crushed = { $name } 깔려서 탈락
is-out = { $name } 탈락
hill-moved = 원이 옮겨졌습니다
a-draw = 무승부
round-to = { $who } 라운드 승리
match-to = { $who } 경기 승리
combo-hits = { $count }연타
link-vacant = 자리 비움: 봇이 대신
link-silent = 응답 없음
link-relayed = { $count } ms, 중계
link-forwarded = { $count } ms, 경유
sparring = 기다리는 동안 연습 중
watching = 관전 중
quality-lowered = 속도를 위해 화질을 낮췄습니다. 설정에서 바꿀 수 있습니다.
resume = 계속하기
moves-and-keys = 기술과 조작
match-goes-on = 경기는 계속 진행됩니다.
leave-match = 경기에서 나가기
stop-watching = 관전 그만두기

## The results

wins-the-match = { $who } 승리.
rematch = 재대결
waiting-for-others = 기다리는 중 (누르면 취소)
copy-for-another = 다른 사람에게 보낼 링크 복사
change-fighters = 파이터 바꾸기
back-to-lobby = 대기실로
watch-replay = 리플레이 보기
download-replay = 리플레이 내려받기
score = 점수
score-knockouts = KO
score-hits = 적중
score-damage = 대미지
award-combo = 연속기 장인: { $count }연타
award-coyote = 진짜 코요테: 늦은 점프 { $count }번
award-wall = 철벽: { $count }번 방어
award-wrestler = 레슬러: 잡기 { $count }번
award-scavenger = 수집가: 아이템 { $count }개
award-bruiser = 강타자: 가한 피해 1위

## Settings

name-limit = 이름은 { $count }자까지 쓸 수 있습니다.
volume = 전체 음량
music = 음악
effects = 효과음
language = 언어 (Language)
this-language = 한국어 (AI 번역)
fullscreen = 전체 화면
quality = 화질
automatic = 자동
quality-high = 높음
quality-low = 낮음
online-delay = 온라인 입력 지연
by-ping = 핑에 맞춤
controls = 조작
comfort = 편의 기능
large-text = 큰 글자
flashes = 번쩍임
screen-shake = 화면 흔들림
rumble = 진동
press-one = 누르세요...
reset-all = 모두 초기화
undo = 되돌리기
undone = 마지막 변경을 되돌렸습니다.
nothing-to-undo = 되돌릴 변경이 없습니다.
keys-reset = 모든 조작을 초기화했습니다. 되돌리기로 복구할 수 있습니다.
key-swapped = [{ $key }] 키는 사용 중이어서 { $control } 조작을 [{ $instead }] 키로 옮겼습니다.
settings-set-aside = 설정을 읽지 못했습니다({ $cause }). { $name }(으)로 보관했습니다.
settings-unread = 설정을 읽지 못했습니다({ $cause }). 변경 사항은 저장되지 않습니다.
settings-unsaved = 설정을 저장하지 못했습니다: { $cause }

## Controls. The buttons' names must fit a thumb.

control-move = 이동
control-up = 위
control-left = 왼쪽
control-down = 아래
control-right = 오른쪽
control-jump = 점프
control-light = 약공격
control-heavy = 강공격
control-special = 특수기
control-guard = 가드
control-dodge = 회피
control-grab = 잡기
control-menu = 메뉴
stick = 스틱
arrows = 방향키

## Training

training-about = 모든 판정을 보고, 왜 빗나갔는지 알아보세요.
train = 더미 상대로 훈련
opponent = 상대
practise = 렉 환경에서 봇과 대전
ping = 핑
loss = 패킷 손실
overlay = 판정 표시
time = 재개하면
frozen = 정지
running = 재생
speed = 속도
frame = 프레임
save = 저장
restore = 불러오기
reset = 초기화
dummy = 더미
record-dummy = 더미 동작 녹화
stop-recording = 녹화 중지
recording = 녹화 중
as-recorded = 기록대로
nothing-recorded = 녹화 없음
export = 이 순간 내보내기
dismiss = 오류 닫기
leave-training = 훈련 그만두기
position-saved = 위치를 저장했습니다.
scenario-frozen = 시나리오의 마지막 프레임에서 시간이 멈췄습니다.
restore-to-go-on = 경기가 끝났습니다. 불러오기로 계속하세요.
status-time = 프레임 { $frame }   { $speed }
status-dummy = 더미: { $habit }
status-link = 핑 { $ping } ms   손실 { $loss }%   롤백 최대 { $frames }프레임
advantage = 이득 { $frames }
combo-one = 피해 { $damage }
combo-loose = { $hits }연타, 피해 { $damage }, 탈출 가능(빈틈 { $free })
combo-tight = { $hits }연타, 피해 { $damage }, 탈출 불가
meter-you = 나
meter-foe = 상대
meter-startup = 선딜
meter-active = 판정
meter-recovery = 후딜
meter-stun = 경직
meter-guardstun = 가드 경직
meter-hitstop = 히트스톱
meter-invulnerable = 회피
meter-guard = 가드
legend-body = 몸
legend-hurtbox = 피격 판정
legend-coming = 발동 전
legend-active = 공격 판정
legend-spent = 끝남
legend-clear = 트임
legend-blocked = 막힘
legend-shield = 방패
timer-rehit = { $name }: { $left }f 뒤 { $hit }타
timer-gate = { $name }: { $left }f 동안 닫힘
timer-buffer = { $button } 선입력 { $left }f
timer-break = 잡기 풀기 { $left }f
timer-coyote = 코요테 타임 { $left }f
keys-seek = 좌우: 탐색   상하: 타격
keys-menu = Esc: 메뉴
tool-overlay = 판정 표시
tool-freeze = 멈춤
tool-frame = 프레임
tool-speed = 속도
tool-save = 저장
tool-restore = 불러오기
tool-dummy = 더미
tool-record = 녹화
tool-knockout = KO
tool-export = 내보내기

## Replays and files

replays-none = 아직 없습니다. 모든 경기가 녹화됩니다.
replays-order = 최신순입니다. 시각은 UTC 기준입니다.
replays-where = 저장 위치
replays-in-browser = 이 브라우저에 최근 { $count }개가 보관됩니다.
replays-in-tab = 브라우저가 저장을 거부하여 이 탭을 닫을 때까지만 남습니다.
replays-drop-page = 파일을 열려면 이 페이지에 끌어다 놓으세요.
replays-drop-window = 다른 파일을 열려면 이 창에 끌어다 놓으세요.
open-file = 파일 열기...
seek = 탐색
jump-to = 장면 이동
a-hit = 타격
a-knockout = KO
take-over = 이어받기
back-to-replay = 리플레이로 돌아가기
leave-replay = 리플레이 끝내기
takeover-too-late = 여기서는 경기가 끝났습니다. 이전 장면으로 되감은 뒤 이어받으세요.
other-rules = { $time }({ $frame } 프레임)부터는 이 버전의 규칙과 맞지 않습니다. 판정 표시, 이어받기, 내보내기는 그 전까지만 쓸 수 있습니다.
desync-report = 상태 불일치 보고서입니다: { $what }.
replay-cut = 중간에 끊긴 리플레이입니다. 끊긴 곳까지 재생합니다.
replay-damaged = 손상된 리플레이입니다. 손상된 곳까지 재생합니다.
saved-as = 저장했습니다: { $name }
downloaded-as = 내려받았습니다: { $name }
export-failed = 시나리오를 저장하지 못했습니다: { $cause }
reloaded = 다시 불러왔습니다.
loaded = 불러왔습니다: { $name }
loaded-unused = { $name } 파일은 { $owner }의 외형인데, 그런 이름이 없습니다. 파이터나 경기장의 이름을 붙이세요.
loaded-for-later = 다음 훈련에 쓰도록 불러왔습니다: { $name }. 리플레이는 원래 규칙을 유지합니다.
unreadable = { $name }: 읽을 수 없습니다: { $cause }
wrong-ending = { $name }: 이름이 .ron으로 끝나야 합니다. { $better }(으)로 바꾸세요.
open-after-match = { $name } 파일을 열려면 경기에서 나가세요.
open-after-room = { $name } 파일을 열려면 방에서 나가세요.
open-after-takeover = { $name } 파일을 열려면 리플레이로 돌아가세요.
content-fault = { $fault } (마지막 정상 규칙이 유지됩니다. Backspace로 닫습니다.)

## From here on, the English comes with the content or the rules. First, the stock content's names.

name-duelist = 결투사
name-grappler = 레슬러
name-ranger = 사냥꾼
name-tumbler = 곡예사
name-warden = 파수꾼
name-canyon = 협곡
name-cloister = 회랑
name-foundry = 주조소
name-glacier = 빙하
name-millstone = 맷돌
name-quarry = 채석장
name-terraces = 계단 정원
name-bomb = 폭탄
name-mallet = 망치
name-pear = 선인장 열매
name-rocket = 로켓
name-sling = 새총
name-totem = 토템

## What each is about

about-duelist = 빠른 검, 긴 연속기, 반격기. 가까이 붙어야 하고, 가드당하면 빈틈이 생깁니다.
about-grappler = 맞으면서 밀고 들어가 세게 던집니다. 사거리가 짧으니 거리를 두거나 잡으려 할 때 때리세요.
about-ranger = 화살, 불, 포탑으로 자리를 지킵니다. 가볍고 근접전에 약합니다.
about-tumbler = 공중을 누비고 공중제비로 빠져나갑니다. 약하고 잘 날아갑니다.
about-warden = 넓은 범위를 치지만 벽은 뚫지 못합니다. 느리니 방패는 잡고, 내려찍기는 뛰어넘으세요.
about-canyon = 사방이 낭떠러지입니다. 떨어지지 않게 조심하세요.
about-cloister = 기둥과 얇은 벽. 엄폐물이 폭발과 화살을 막습니다.
about-foundry = 용암 위의 발판. 수로는 뛰어넘고, 빛나는 분출구는 피하세요.
about-glacier = 차가운 호수 위의 살얼음. 한 번 밟은 곳은 다음에 뛰어넘어야 합니다.
about-millstone = 바닥이 돌고 막대가 반대로 휩씁니다. 막대를 뛰어넘으세요.
about-quarry = 골짜기를 오가는 발판과 승강기. 점프 타이밍을 맞추세요.
about-terraces = 경사로와 층. 높은 곳을 차지하세요.
about-bomb = 잡기 버튼으로 던집니다. 벽이 폭발을 막습니다.
about-mallet = 강공격으로 세 번 휘두르며, 약한 공격은 버팁니다.
about-pear = 체력을 25 회복합니다.
about-rocket = 강공격으로 두 번 돌진하며, 누구든 뚫고 어떤 틈이든 넘습니다.
about-sling = 약공격으로 돌 다섯 개를 빠르게 쏩니다.
about-totem = 잡기 버튼으로 세웁니다. 내가 맞을 때까지 침을 쏩니다.

## Moves

move-anvil = 모루
move-arrow = 화살
move-backflip = 뒤공중돌기
move-backslash = 되베기
move-bash = 방패 치기
move-bolt = 쇠뇌
move-boot = 발길질
move-bound = 도약
move-bulwark = 방벽
move-cartwheel = 옆돌기
move-charge = 돌진
move-cleave = 내려베기
move-corkscrew = 회오리
move-crater = 구덩이
move-crush = 분쇄
move-dart = 침
move-divekick = 급강하 차기
move-draw = 활 당기기
move-dropkick = 드롭킥
move-elbow = 팔꿈치
move-ember = 불씨
move-hail = 화살비
move-heave = 들어 던지기
move-heel = 뒤꿈치
move-hurl = 내던지기
move-kick = 차기
move-knives = 단검
move-lasso = 올가미
move-longshot = 저격
move-meteor = 유성
move-monkey-flip = 배대뒤치기
move-plant = 세우기
move-plunge = 내려찌르기
move-poise = 반격 자세
move-pounce = 덮치기
move-reap = 하단 베기
move-ride = 올라타기
move-riposte = 되찌르기
move-riser = 올려베기
move-scissors = 가위차기
move-sentry = 포탑
move-shockwave = 충격파
move-shot = 사격
move-skyward = 승천
move-slam = 내려찍기
move-slash = 베기
move-slide = 슬라이딩
move-snap = 앞차기
move-spin = 회전베기
move-splash = 덮쳐 누르기
move-spring = 튀어 오르기
move-stomp = 발 구르기
move-suplex = 수플렉스
move-sweep = 다리 쓸기
move-swing = 휘두르기
move-swoop = 급습
move-throw = 던지기
move-thrust = 찌르기
move-toss = 메치기
move-trip = 다리 걸기
move-updraft = 상승 기류
move-vault = 뛰어오르기

## The dummy's habits

habit-stand = 서 있기
habit-jump = 점프
habit-guard = 가드
habit-parry = 패리
habit-counter = 반격
habit-guard-and-counter = 가드 후 반격
habit-play-back = 녹화 재생

## Verdicts. Their ids and variables are those of a trace's misses.

verdict-out-of-range = 사거리 { $metres } m 부족
verdict-outside-cone = 범위에서 { $degrees }도 벗어남
verdict-occluded = 지형 { $solid }번에 막힘
verdict-gate-closed = { $frames }프레임 뒤에 다시 맞음
verdict-already-hit = 이 공격에 이미 맞음
verdict-gates-full = 공격자의 판정 기록이 가득 참
verdict-target-taken = 더 가까운 상대({ $by }번 자리)가 맞음
verdict-teammate = 아군
verdict-guard-facing-away = 가드 방향이 반대
verdict-parry-late = 패리가 { $frames }프레임 늦음
verdict-parry-early = 패리가 { $frames }프레임 빠름
verdict-parry-locked = { $frames }프레임 동안 패리 불가
verdict-coyote-expired = 코요테 타임보다 { $frames }프레임 늦은 점프
verdict-jump-buffer-expired = 점프 선입력이 { $frames }프레임 빠름
verdict-jump-released = 점프할 수 있기 전에 버튼을 뗌
verdict-press-buffer-expired = 선입력이 { $frames }프레임 빠름
verdict-jumped = 뛰어넘음
verdict-too-low = 가드할 수 없는 하단: 뛰어넘으세요
verdict-grab-beaten = 공격이 잡기를 이김
verdict-grab-refused = 경직되었거나 잡힌 상대는 잡을 수 없음
verdict-break-late = 잡기 풀기가 { $frames }프레임 늦음
verdict-unbreakable = 풀 수 없는 잡기
verdict-armour-beaten = 피해 { $damage } 차이로 아머가 깨짐
verdict-counter-late = 반격이 { $frames }프레임 늦음
verdict-counter-early = 반격이 { $frames }프레임 빠름
verdict-rise-spent = 착지 전에는 다시 상승할 수 없음

## Modes

mode-rounds = 라운드
aim-rounds = 마지막까지 남은 편이 라운드를 가져갑니다.
length-rounds = { $count }선승
headline-rounds = 라운드: { $count }선승
task-rounds = { $count }라운드
score-rounds = 승

mode-lives = 목숨
aim-lives = 목숨이 남아 있는 한 부활합니다. 마지막까지 남은 편이 이깁니다.
length-lives = 목숨 { $count }개
headline-lives = 목숨 { $count }개
task-lives = 각자 목숨 { $count }개
score-lives = 목숨

mode-hill = 점령
aim-hill = 상대가 없는 원 안에 서 있으면 점수를 얻습니다. 원은 15초마다 옮겨집니다.
length-hill = { $count }초 점령
headline-hill = 점령: { $count }초 점령
task-hill = 상대를 밀어내고 원을 { $count }초 동안 차지하세요
score-hill = 점령
reached-hill = 점령!
