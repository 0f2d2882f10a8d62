"""`knighttour [solve]`."""

from __future__ import annotations

from ..._engines.aims import aimed_walk, read_aim
from ..._errors import InputError, NoTourError, SearchLimitError
from ..._io import write
from ..._model.limits import GRAPH_SQUARES
from ..._model.options import SEARCHES, Options, new_watch
from ..._model.walk import Walk
from ..arguments import Parser, options_of, prefix_of, task_of
from ..console import Meter, estimate_words, on_board, say, unless_unread
from ..destination import add_destination, check_not_shown, destination_of, look_of
from ..output import deliver, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from ..._errors import Stats
    from ..._io.write.look import Look
    from ..._model.task import Task

_DESCRIPTION = """Find a knight's tour, or the reason why there is none.

For plain backtracking use --method dfs, and for Warnsdorff's rule --method warnsdorff,
or --method heuristic to add backtracking to it. --method FILE.py:NAME backtracks in the
order of your own Python function NAME(walk, square), and --ties takes one too.

other commands, each with its own --help:
  compare  time the searches side by side     view   watch a tour in the browser
  verify   check a tour in a file             draw   draw or convert a tour in a file
  count    count the tours                    list   print every tour
  puzzle   make a puzzle, or a booklet        grade  grade a drawn puzzle"""

_EXAMPLES = """\
  knighttour                              asks for the width and the height
  knighttour 8 --start b1 --end g1
  knighttour 8 --prefix "a1 b3 c5"
  knighttour 5x6 --closed -o tour.svg
  knighttour 8 --holes d4 e4 --format moves
  knighttour 5 --closed --longest
  knighttour 200x300 --mask plan.png --longest -o path.png
  knighttour 48 --closed --fewest crossings -o poster.svg
  knighttour 40 --closed --line-only --color teal navy -o line.pdf
  knighttour 3x4 --labels "KNIGHTS TOURS" --no-line -o words.png
  knighttour 8 --uncrossed
  knighttour 10 --symmetry quarter-turn --leaper giraffe
  knighttour 9 --wrap torus --closed -o torus.png
  knighttour 4 --layers 4 --leaper king --start 0,1,1
  knighttour 3x4 --method dfs --trace
  knighttour 10000 -o tour.npy
  knighttour 1000000 --window 500000:500008,0:8

exit codes: 0 done, 1 no tour, 2 bad input, 3 gave up, 4 internal error, 130 interrupted"""

_AT_ODDS = {
    **dict.fromkeys(("longest", "fewest", "uncrossed"), ("trace", "partial", "estimate")),
    "prefix": ("trace", "estimate"),
}
_SECONDS_BEFORE_ESTIMATING = 2
_HINT_AFTER_SECONDS = 0.5
_QUICKER = {
    "dfs": "plain dfs can take years; --method pruned finds the same tour far sooner",
    "heuristic": "the heuristic can be stuck for years in a dead end; --method auto seldom is",
}


def run(arguments: list[str]) -> int:
    parser = Parser("", _DESCRIPTION, _EXAMPLES, "[solve] SIZE|--board FILE")
    parser.add_task()
    parser.add_prefix()
    parser.add_search(method=None)
    add_destination(parser)
    parser.add_aims()
    parser.flag("--partial", help="if a search gives up, print or draw where it stood")
    parser.flag("--estimate", help="if dfs gives up, estimate what it would need")
    parser.flag("--all-starts", help="a tour from each square that has one, as list prints them")
    parser.flag("--trace", help="print each step of the search (by default, of heuristic)")
    options = parser.read(arguments)
    for name, others in _AT_ODDS.items():
        for other in others:
            if getattr(options, name) and getattr(options, other):
                raise InputError(f"--{name} cannot be given with --{other}")
    if options.method is None:
        options.method = "heuristic" if options.trace else "auto"
    task = task_of(options)
    (output, format), look = destination_of(options), look_of(options, task.board)
    write.check_look(format, look, task.board)
    check_not_shown(format, output, options.trace)
    if not (options.longest or options.uncrossed):
        look.check_labels(task.board.squares)

    how = options_of(options, task)
    if options.all_starts:
        from ..every_start import solve_from_each

        look.refuse(look.given, "not for --all-starts")
        return solve_from_each(task, how, options, format, output)
    _check_giving_up(options, task, how)

    def hand_over(walk: Walk, look: Look) -> None:
        if output is None and options.trace:
            print(flush=True)
        deliver(walk, format, look, output, options.quiet)

    try:
        tour = _solve(task, how, options)
    except SearchLimitError as error:
        if options.partial and error._route is not None and error._route.length:
            with unless_unread():
                reached = look.but(labels=look.labels and look.labels[: error._route.length])
                hand_over(Walk(task.board, error._route, error.stats), reached)
        raise _with_estimate(error, task, how) if options.estimate else error from None
    hand_over(tour, look)
    if not options.quiet:
        say(summary(tour) + (f"; saved as {format}" if output else ""))
    return 0


def _check_giving_up(options: Namespace, task: Task, how: Options) -> None:
    if options.partial and how.method not in SEARCHES:
        raise InputError(f"--partial needs a search along one path: {', '.join(SEARCHES)}")
    if options.estimate:
        from ..._engines.experiments.estimate import check_estimable

        if options.method != "dfs":
            raise InputError("--estimate is for --method dfs")
        check_estimable(task.board)
        if options.max_nodes is None and options.timeout is None:
            options.timeout = _SECONDS_BEFORE_ESTIMATING


def _with_estimate(error: SearchLimitError, task: Task, how: Options) -> SearchLimitError:
    from ..._engines.experiments.estimate import estimate_nodes

    nodes, stats = estimate_nodes(task, how.order), error.stats
    words = "there is no estimate, as pruned is slow here too"
    if nodes is not None:
        needed = estimate_words(max(nodes, stats.nodes), stats.nodes, stats.seconds)
        words = f"an estimate: it would need {needed}"
    return SearchLimitError(f"{error}; {words}", stats)


def _solve(task: Task, how: Options, options: Namespace) -> Walk:
    is_silent = options.quiet or options.trace
    hints = {} if is_silent or how.rule or task.board.area > GRAPH_SQUARES else dict(_QUICKER)

    def report(stats: Stats) -> None:
        if stats.seconds > _HINT_AFTER_SECONDS and stats.method in hints:
            meter.clear()
            say(f"knighttour: {hints.pop(stats.method)}")
        meter.search(stats)

    with Meter(not is_silent) as meter:
        try:
            watch = new_watch(options.max_nodes, options.timeout, report)
            if options.trace:
                from ..tracing import print_trace

                return print_trace(task, how, watch)
            aim = read_aim(options.longest, options.fewest, options.uncrossed)
            return aimed_walk(task, how, watch, aim, prefix_of(options, task))
        except NoTourError as error:
            could_skip = not (options.longest or options.uncrossed or task.clues or task.symmetry)
            raise on_board(error, task.board, could_skip) from None
