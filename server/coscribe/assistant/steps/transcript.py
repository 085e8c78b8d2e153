"""A run's conversation with its model, which only grows, so that a provider can reuse it."""

from dataclasses import replace

from coscribe_prompts.assembler import Message, Prompt, message_cost

_FORGOTTEN = "No longer shown, for want of room."


class Transcript:
    def __init__(self, opening: Prompt, budget: int) -> None:
        self.opening = opening
        self.steps: list[list[Message]] = []
        """Each is a message of the model's, then the result of each of its calls."""
        self._room = budget - opening.tokens()

    def room_after(self, reply: Message) -> int:
        """Returns the tokens that the results of a reply's calls may take, all together."""
        return self._room - message_cost(_without_arguments(reply))

    def prompt(self, is_last: bool) -> Prompt:
        """Returns all so far. If that is too much, the oldest steps are emptied, then left out."""
        steps = list(self.steps)
        costs = [sum(map(message_cost, step)) for step in steps]
        for index, step in enumerate(steps[:-1]):
            if sum(costs) > self._room:
                forgotten = [result | {"content": _FORGOTTEN} for result in step[1:]]
                steps[index] = [_without_arguments(step[0]), *forgotten]
                costs[index] = sum(map(message_cost, steps[index]))
        while len(steps) > 1 and sum(costs) > self._room:
            del steps[0], costs[0]
        if steps and sum(costs) > self._room:
            steps[0] = [_without_arguments(steps[0][0]), *steps[0][1:]]
        following = [message for step in steps for message in step]
        return replace(self.opening.followed_by(following), is_last=is_last)


def _without_arguments(reply: Message) -> Message:
    calls = [
        call | {"function": call["function"] | {"arguments": "{}"}} for call in reply["tool_calls"]
    ]
    return reply | {"tool_calls": calls}
