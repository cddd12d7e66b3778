"""What a host's role may use to run Python as workers do. It imports little, as forks share it."""

from grader._runtime.python.inside import depth
from grader._runtime.python.inside.chance import fix_chance
from grader._sandbox.inside.channel import Channel, silence
