"""Every ending of many openings, by one depth-first walk.

The openings hold the same events in different orders, and each is a lane. Base methods that depend
only on counts then say the same in every lane, and a method's success is its success in the opening
plus what it has gained since, which the lanes share.

Endings form a tree, numbered level by level: with r values, node j has children r·j + 1 to r·j + r.
"""

import numpy as np

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset

from .lanes cimport (
    LANES, For128, For256, For512, Players, aligned, enrol, round_after, take,
)
from .rules cimport (
    EXPONENTIAL, HALF, HEDGE, IMITATE, LEADER, LINEAR, In, Out, Round, Rule, add_up, find_leader,
    find_top, learn, memory_size, mix, score, weigh, weigh_exponentially, weigh_regrets,
    weighted_mean,
)
from .tallies cimport (
    COUNTED_ROUNDS, COUNTER_LIMIT, MOST_EVENTS, bits_of, count_leaves, empty_counters, fixed_point,
    origin, total_of,
)

cdef enum:
    FEW = 8  # with no more methods than this, a lane's whole round fits in registers
    DEEPEST = 64

cdef struct Walk:
    Players players
    Py_ssize_t kinds  # how many values are possible
    Py_ssize_t opening  # rounds before the root
    Py_ssize_t depth  # rounds after it
    Py_ssize_t openings
    Py_ssize_t first_leaf
    # The places of the ITB, LRW and ERW that are played together, or -1.
    Py_ssize_t imitator, linear, exponential
    const double* values
    const double* books
    const double* said  # [node, method]
    double* gained  # [node, method], since the root
    double* factors  # [node, method], the exponential weights of `gained`
    Round* rounds  # [level]
    double* scratch
    int64_t* cells  # [meta, cell]
    double* totals  # [leaf, each meta-method and then the best base method]

cdef struct Rows:
    Py_ssize_t lanes  # how many hold an opening
    double* opened  # the base methods' successes at the root
    double* counters  # two rows a meta-method
    double* standing
    double* weights
    double* top
    double* spare  # three rows
    double* levels
    Py_ssize_t level_size

cdef struct Level:
    double* own  # a row a meta-method
    double* memory
    double* means  # each meta-method's prediction
    double* factors  # the exponential weights of `opened`, at this level's learning rate


def walk(
    list rules, bint squared, const double[::1] values, const double[:, ::1] books,
    const double[:, ::1] said, Py_ssize_t opening, Py_ssize_t depth, int width,
):
    """Play on from `books`, as `sampling.play` left them after `opening` rounds.

    Returns the meta-methods' cells; and for each leaf, what the base methods gained, and the
    successes of the meta-methods and the best base method, summed over the openings.
    """
    cdef Walk plan
    cdef Round[DEEPEST] rounds
    cdef Py_ssize_t level, inner = said.shape[0], methods = said.shape[1], metas = len(rules)
    cdef Py_ssize_t nodes = inner * values.shape[0] + 1
    _owner = enrol(&plan.players, rules, methods, squared)
    cdef double[:, ::1] gained = np.zeros((nodes, methods)), factors = np.ones((inner, methods))
    cdef double[:, ::1] totals = np.zeros((nodes - inner, metas + 1))
    cdef int64_t[:, ::1] cells = np.zeros((metas + 1, 2 * (opening + depth + 1)), np.int64)
    cdef double[::1] scratch = np.zeros(
        (3 * methods + 2 * metas + 5 + depth * _level_rows(&plan.players)) * LANES)
    for level in range(depth):
        rounds[level] = round_after(&plan.players, opening + level)
    plan.kinds, plan.opening, plan.depth = values.shape[0], opening, depth
    plan.openings, plan.first_leaf, plan.rounds = books.shape[1], inner, rounds
    plan.values, plan.books, plan.said = &values[0], &books[0, 0], &said[0, 0]
    plan.gained, plan.factors, plan.scratch = &gained[0, 0], &factors[0, 0], aligned(scratch)
    plan.cells, plan.totals = &cells[0, 0], &totals[0, 0]
    with nogil:
        _find_trio(&plan)
        _grow_tree(&plan)
        if width == 512:
            _walk_512(&plan)
        elif width == 256:
            _walk_256(&plan)
        else:
            _walk_128(&plan)
    return cells.base[:metas, :2 * (opening + depth) + 1], gained.base[inner:], totals.base


cdef For128 _walk_128(const Walk* plan) noexcept nogil:
    _walk(plan)


cdef For256 _walk_256(const Walk* plan) noexcept nogil:
    _walk(plan)


cdef For512 _walk_512(const Walk* plan) noexcept nogil:
    _walk(plan)


cdef void _find_trio(Walk* plan) noexcept nogil:
    cdef Py_ssize_t meta
    cdef const Rule* rule
    plan.imitator = plan.linear = plan.exponential = -1
    for meta in range(plan.players.metas if 2 <= plan.players.methods <= FEW else 0):
        rule = &plan.players.rules[meta]
        if rule.kind == IMITATE and rule.epsilon == 0:
            plan.imitator = meta
        elif rule.kind == LINEAR:
            plan.linear = meta
        # Neither factor of the leader's weight is below exp(-η·depth), so it cannot underflow.
        elif rule.kind == EXPONENTIAL or rule.kind == HEDGE and rule.eta * plan.depth < 300:
            plan.exponential = meta


cdef void _grow_tree(const Walk* plan) noexcept nogil:
    cdef Py_ssize_t methods = plan.players.methods, node = 0, level, value, child, i
    for level in range(plan.depth):
        for node in range(node, plan.kinds * node + 1):
            _factor(plan, level, plan.gained + node * methods, plan.factors + node * methods,
                    plan.scratch, 1)
            for value in range(plan.kinds):
                child = plan.kinds * node + 1 + value
                for i in range(methods):
                    plan.gained[child * methods + i] = plan.gained[node * methods + i] + score(
                        plan.said[node * methods + i], plan.values[value], plan.players.squared)
        node += 1


cdef inline void _factor(
    const Walk* plan, Py_ssize_t level, In part, Out factors, double* spare, Py_ssize_t lanes
) noexcept nogil:
    # exp(η(a + b)) = exp(ηa)·exp(ηb), so the walk itself needs no exponentials.
    if plan.exponential >= 0:
        find_top(&plan.rounds[level], part, spare, lanes)
        weigh_exponentially(
            &plan.players.rules[plan.exponential], &plan.rounds[level], part, spare, spare, factors,
            spare + lanes, lanes)


cdef inline Py_ssize_t _level_rows(const Players* players) noexcept nogil:
    return 2 * players.metas + players.memory + players.methods


cdef inline Level _level(const Walk* plan, const Rows* rows, Py_ssize_t level) noexcept nogil:
    cdef double* free = rows.levels + level * rows.level_size
    cdef Level found
    found.own = take(&free, plan.players.metas)
    found.memory = take(&free, plan.players.memory)
    found.means = take(&free, plan.players.metas)
    found.factors = free
    return found


cdef inline void _walk(const Walk* plan) noexcept nogil:
    cdef Py_ssize_t methods = plan.players.methods, first = 0, row, level
    cdef double* free = plan.scratch
    cdef Rows rows
    rows.counters, rows.top = take(&free, 2 * plan.players.metas), take(&free, 1)
    rows.standing, rows.weights = take(&free, methods), take(&free, methods)
    rows.spare = take(&free, 3)
    rows.opened = take(&free, methods)  # with the root's own rows and memory, these are the books
    rows.levels, rows.level_size = free, _level_rows(&plan.players) * LANES
    memset(plan.scratch, 0, 2 * LANES * sizeof(double))
    while first < plan.openings:
        rows.lanes = min(<Py_ssize_t> LANES, plan.openings - first)
        for row in range(methods + plan.players.metas + plan.players.memory):
            memcpy(rows.opened + row * LANES, plan.books + row * plan.openings + first,
                   rows.lanes * sizeof(double))
        for level in range(plan.depth):
            _factor(plan, level, rows.opened, _level(plan, &rows, level).factors, rows.spare, LANES)
        _visit_all(plan, &rows)
        _add_best(plan, &rows)
        first += LANES


cdef inline void _visit_all(const Walk* plan, const Rows* rows) noexcept nogil:
    cdef Py_ssize_t[DEEPEST] node, done  # at each level, and how many of that node's children
    cdef Py_ssize_t level = 0, counted = 0, child, taken
    cdef Py_ssize_t counting_level = max(plan.depth - COUNTED_ROUNDS, 0)
    cdef bint leaving
    node[0] = done[0] = 0
    while level >= 0:
        if done[level] == 0:
            _predict(plan, rows, level, node[level])
        leaving = done[level] == plan.kinds
        if counted + MOST_EVENTS > COUNTER_LIMIT or leaving and level == counting_level:
            _empty(plan, rows, counting_level)
            counted = 0
        child = plan.kinds * node[level] + 1 + done[level]
        if leaving:
            level -= 1
        elif level + 1 < plan.depth:
            _descend(plan, rows, level, node[level], plan.values[done[level]])
            done[level] += 1
            level += 1
            node[level], done[level] = child, 0
        else:  # Leaves go in twos and threes, each of which has its own compiled loop.
            if (plan.kinds - done[level]) % 2:
                taken = _finish(plan, rows, child, plan.values + done[level], 3)
            else:
                taken = _finish(plan, rows, child, plan.values + done[level], 2)
            done[level] += taken
            counted += taken


cdef inline bint _in_trio(const Walk* plan, Py_ssize_t meta) noexcept nogil:
    return meta == plan.imitator or meta == plan.linear or meta == plan.exponential


cdef inline void _stand(const Walk* plan, const Rows* rows, Py_ssize_t node) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(plan.players.methods):
        _shift(rows.opened + i * LANES, plan.gained[node * plan.players.methods + i],
               rows.standing + i * LANES)
    find_top(&plan.rounds[0], rows.standing, rows.top, LANES)


cdef inline void _shift(In opened, double gained, Out standing) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(LANES):
        standing[lane] = opened[lane] + gained


cdef inline void _predict(
    const Walk* plan, const Rows* rows, Py_ssize_t level, Py_ssize_t node
) noexcept nogil:
    cdef Level here = _level(plan, rows, level)
    cdef const Round* now = &plan.rounds[level]
    cdef const Rule* rule
    cdef Py_ssize_t meta, alone = 0
    for meta in range(plan.players.metas):
        rule = &plan.players.rules[meta]
        if not _in_trio(plan, meta):
            if not alone:
                _stand(plan, rows, node)
            alone += 1
            weigh(rule, now, rows.standing, here.own + meta * LANES, rows.top, here.memory,
                  rows.weights, rows.spare, LANES)
            mix(now, rows.weights, plan.said + node * now.methods, True,
                here.means + meta * LANES, rows.spare, LANES)
        here.memory += memory_size(rule, now.methods) * LANES
    if alone == plan.players.metas:
        return
    # Each of these calls is compiled for its own number of methods.
    if now.methods == 2:
        _predict_trio(plan, rows, level, node, 2)
    elif now.methods == 3:
        _predict_trio(plan, rows, level, node, 3)
    elif now.methods == 4:
        _predict_trio(plan, rows, level, node, 4)
    elif now.methods == 5:
        _predict_trio(plan, rows, level, node, 5)
    elif now.methods == 6:
        _predict_trio(plan, rows, level, node, 6)
    elif now.methods == 7:
        _predict_trio(plan, rows, level, node, 7)
    else:
        _predict_trio(plan, rows, level, node, FEW)


cdef inline void _predict_trio(
    const Walk* plan, const Rows* rows, Py_ssize_t level, Py_ssize_t node, Py_ssize_t methods
) noexcept nogil:
    cdef Level here = _level(plan, rows, level)
    cdef Py_ssize_t linear = max(plan.linear, 0), at = node * methods
    _trio(
        Round(methods, 0, 0, plan.rounds[level].tie), plan.players.rules[linear].fallback == LEADER,
        rows.opened, plan.gained + at, here.factors, plan.factors + at, plan.said + at,
        here.own + linear * LANES,
        here.means + plan.imitator * LANES if plan.imitator >= 0 else rows.spare,
        here.means + plan.linear * LANES if plan.linear >= 0 else rows.spare + LANES,
        here.means + plan.exponential * LANES if plan.exponential >= 0 else rows.spare + 2 * LANES,
    )


cdef inline void _trio(
    Round now, bint follows, In opened, In gained, In lane_factors, In node_factors, In forecasts,
    In own, Out imitated, Out linear, Out exponential,
) noexcept nogil:
    # The rules are called on one lane at a time, and the compiler widens this loop around them.
    cdef Rule plain
    cdef double[FEW] standing, weights, said, gains, factors
    cdef double top, leader, total, mass
    cdef Py_ssize_t lane, i
    plain.kind, plain.fallback = LINEAR, HALF
    for i in range(now.methods):
        said[i], gains[i], factors[i] = forecasts[i], gained[i], node_factors[i]
    for lane in range(LANES):
        for i in range(now.methods):
            standing[i] = opened[i * LANES + lane] + gains[i]
        find_top(&now, standing, &top, 1)
        find_leader(&now, standing, &top, said, &leader, 1)
        imitated[lane] = leader
        weigh_regrets(&plain, &now, standing, &own[lane], &top, weights, &mass, 1)
        add_up(&now, weights, said, True, &total, &mass, 1)
        linear[lane] = weighted_mean(total, mass, leader if follows else 0.5)
        for i in range(now.methods):
            weights[i] = lane_factors[i * LANES + lane] * factors[i]
        add_up(&now, weights, said, True, &total, &mass, 1)
        exponential[lane] = total / mass


cdef inline void _descend(
    const Walk* plan, const Rows* rows, Py_ssize_t level, Py_ssize_t node, double event
) noexcept nogil:
    cdef Level here = _level(plan, rows, level), below = _level(plan, rows, level + 1)
    cdef const Round* now = &plan.rounds[level]
    cdef const Rule* rule
    cdef Py_ssize_t meta, i, size
    _credit(here.own, here.means, event, plan.players.squared, below.own, plan.players.metas)
    for meta in range(plan.players.metas):
        rule = &plan.players.rules[meta]
        size = memory_size(rule, now.methods) * LANES
        if size and not _in_trio(plan, meta):
            _stand(plan, rows, node)
            for i in range(now.methods):
                rows.weights[i] = score(
                    plan.said[node * now.methods + i], event, plan.players.squared)
            memcpy(below.memory, here.memory, size * sizeof(double))
            learn(rule, now, rows.standing, rows.weights, True, below.memory, rows.spare, LANES)
        here.memory += size
        below.memory += size


cdef inline void _credit(
    In before, In said, double event, bint squared, Out after, Py_ssize_t metas
) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(metas * LANES):
        after[at] = before[at] + score(said[at], event, squared)


cdef inline Py_ssize_t _finish(
    const Walk* plan, const Rows* rows, Py_ssize_t leaf, In events, Py_ssize_t how_many
) noexcept nogil:
    cdef Level here = _level(plan, rows, plan.depth - 1)
    cdef Py_ssize_t meta, metas = plan.players.metas
    for meta in range(metas):
        count_leaves(
            here.own + meta * LANES, here.means + meta * LANES, events, how_many,
            plan.players.squared, rows.counters + 2 * meta * LANES, rows.lanes,
            plan.totals + (leaf - plan.first_leaf) * (metas + 1) + meta, metas + 1)
    return how_many


cdef inline void _add_best(const Walk* plan, const Rows* rows) noexcept nogil:
    cdef Py_ssize_t methods = plan.players.methods
    if methods == 2:
        _add_best_of(plan, rows, 2)
    elif methods == 3:
        _add_best_of(plan, rows, 3)
    elif methods == 4:
        _add_best_of(plan, rows, 4)
    elif methods == 5:
        _add_best_of(plan, rows, 5)
    elif methods == 6:
        _add_best_of(plan, rows, 6)
    elif methods == 7:
        _add_best_of(plan, rows, 7)
    elif methods == FEW:
        _add_best_of(plan, rows, FEW)
    else:
        _add_best_of(plan, rows, 0)


cdef inline void _add_best_of(const Walk* plan, const Rows* rows, Py_ssize_t few) noexcept nogil:
    cdef Round now = Round(few, 0, 0, 0)
    cdef double[FEW] standing, gains
    cdef double top
    cdef uint64_t total
    cdef Py_ssize_t leaf, lane, i, lanes = rows.lanes, metas = plan.players.metas
    for leaf in range(plan.first_leaf, plan.first_leaf * plan.kinds + 1):
        total = 0
        if few:
            for i in range(few):
                gains[i] = plan.gained[leaf * few + i] + origin()
            for lane in range(lanes):
                for i in range(few):
                    standing[i] = rows.opened[i * LANES + lane] + gains[i]
                find_top(&now, standing, &top, 1)
                total += bits_of(top)
        else:
            _stand(plan, rows, leaf)
            for lane in range(lanes):
                total += fixed_point(rows.top[lane])
        plan.totals[(leaf - plan.first_leaf) * (metas + 1) + metas] += total_of(total, lanes)


cdef inline void _empty(const Walk* plan, const Rows* rows, Py_ssize_t level) noexcept nogil:
    cdef Py_ssize_t meta, rounds = plan.opening + plan.depth
    for meta in range(plan.players.metas):
        empty_counters(
            _level(plan, rows, level).own + meta * LANES, rows.counters + 2 * meta * LANES,
            rows.lanes, plan.cells + meta * 2 * (rounds + 1), rounds)
