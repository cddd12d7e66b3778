from frontier import Frontier


def a_star(problem):
    """Return the states of a cheapest path from the start to a goal, or None if there is none."""
    frontier, came_from = Frontier(), {}
    frontier.push((problem.start, None, 0), 0)
    while frontier:
        state, previous, cost = frontier.pop()
        if state in came_from:
            continue
        came_from[state] = previous
        if problem.is_goal(state):
            path = [state]
            while came_from[path[-1]] is not None:
                path.append(came_from[path[-1]])
            return path[::-1]
        for following, step in problem.successors(state):
            priority = cost + step + problem.estimate(following)
            frontier.push((following, state, cost + step), priority)
    return None
