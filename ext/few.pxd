# The walk's inner loops, compiled once for each small number of methods.
#
# These call the rules on one lane at a time. With the number of methods known, the compiler unrolls
# the rules, keeps a lane's whole round in registers, and vectorises the loop around them.

from libc.stdint cimport uint64_t

from .lanes cimport LANES
from .rules cimport (
    HALF, LEADER, LINEAR, In, Out, Round, Rule, add_up, find_leader, find_top, weigh_regrets,
    weighted_mean,
)
from .tallies cimport bits_of, fixed_point, origin, total_of
from .walk cimport Level, Rows, Walk, level_at, stand

cdef enum:
    FEW = 8


cdef inline bint are_few(Py_ssize_t methods) noexcept nogil:
    return 2 <= methods <= FEW


cdef inline void predict_trio(
    const Walk* plan, const Rows* rows, Py_ssize_t level, Py_ssize_t node
) noexcept nogil:
    """The predictions of ITB, LRW and ERW, in one pass. Any that is not playing is thrown away."""
    if plan.players.methods == 2:
        _predict_trio(plan, rows, level, node, 2)
    elif plan.players.methods == 3:
        _predict_trio(plan, rows, level, node, 3)
    elif plan.players.methods == 4:
        _predict_trio(plan, rows, level, node, 4)
    elif plan.players.methods == 5:
        _predict_trio(plan, rows, level, node, 5)
    elif plan.players.methods == 6:
        _predict_trio(plan, rows, level, node, 6)
    elif plan.players.methods == 7:
        _predict_trio(plan, rows, level, node, 7)
    else:
        _predict_trio(plan, rows, level, node, FEW)


cdef inline void _predict_trio(
    const Walk* plan, const Rows* rows, Py_ssize_t level, Py_ssize_t node, Py_ssize_t methods
) noexcept nogil:
    cdef Level here = level_at(plan, rows, level)
    cdef Py_ssize_t linear = max(plan.linear, 0), at = node * methods
    _trio(
        Round(methods, 0, 0, plan.rounds[level].tie),
        plan.players.rules[linear].fallback == LEADER,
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


cdef inline void add_best(const Walk* plan, const Rows* rows) noexcept nogil:
    """Add the best base method's success to the totals of every leaf."""
    if plan.players.methods == 2:
        _add_best(plan, rows, 2)
    elif plan.players.methods == 3:
        _add_best(plan, rows, 3)
    elif plan.players.methods == 4:
        _add_best(plan, rows, 4)
    elif plan.players.methods == 5:
        _add_best(plan, rows, 5)
    elif plan.players.methods == 6:
        _add_best(plan, rows, 6)
    elif plan.players.methods == 7:
        _add_best(plan, rows, 7)
    elif plan.players.methods == FEW:
        _add_best(plan, rows, FEW)
    else:
        _add_best(plan, rows, 0)


cdef inline void _add_best(const Walk* plan, const Rows* rows, Py_ssize_t few) noexcept nogil:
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
            stand(plan, rows, leaf)
            for lane in range(lanes):
                total += fixed_point(rows.top[lane])
        plan.totals[(leaf - plan.first_leaf) * (metas + 1) + metas] += total_of(total, lanes)
