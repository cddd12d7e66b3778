"""You always go towards the goal, whatever the way so far has cost. What should a priority add up?"""

from frontier import Frontier


def a_star(problem):
    frontier, paths = Frontier(), {problem.start: [problem.start]}
    frontier.push(problem.start, 0)
    while frontier:
        state = frontier.pop()
        if problem.is_goal(state):
            return paths[state]
        for following, _ in problem.successors(state):
            if following not in paths:
                paths[following] = paths[state] + [following]
                frontier.push(following, problem.estimate(following))
