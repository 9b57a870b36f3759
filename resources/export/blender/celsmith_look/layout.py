"""Lays a node tree out from left to right."""

from collections import defaultdict
from typing import Any

GAP = 70
ROW_HEIGHT = 22


def _columns(tree: Any) -> dict[Any, int]:
    """How far each node lies before the end of its longest path."""
    sources = defaultdict(list)
    waiting: dict[Any, int] = dict.fromkeys(tree.nodes, 0)
    for link in tree.links:
        sources[link.to_node].append(link.from_node)
        waiting[link.from_node] += 1
    columns: dict[Any, int] = dict.fromkeys(tree.nodes, 0)
    ready = [node for node, count in waiting.items() if count == 0]
    for node in ready:
        for source in sources[node]:
            columns[source] = max(columns[source], columns[node] + 1)
            waiting[source] -= 1
            if waiting[source] == 0:
                ready.append(source)
    return columns


def _shorten_inputs(tree: Any, columns: dict[Any, int]) -> None:
    """Gives each column a Group Input of its own, which spares the longest wires."""
    by_column = {column: node for node, column in columns.items() if node.type == "GROUP_INPUT"}
    ends = [(link.from_socket, link.to_socket) for link in tree.links if link.from_node.type == "GROUP_INPUT"]
    for start, end in ends:
        column = columns[end.node] + 1
        if column not in by_column:
            by_column[column] = tree.nodes.new("NodeGroupInput")
            columns[by_column[column]] = column
        if by_column[column] != start.node:
            tree.links.new(by_column[column].outputs[list(start.node.outputs).index(start)], end)


def _height(node: Any) -> int:
    def rows(socket: Any) -> int:
        return 4 if socket.type == "VECTOR" and not (socket.is_output or socket.is_linked or socket.hide_value) else 1

    shown = [socket for socket in (*node.inputs, *node.outputs) if socket.enabled and not socket.hide]
    options = 8 if "IMAGE" in node.type else 0 if node.type.startswith("GROUP") else 3 if node.type == "MIX" else 2
    return ROW_HEIGHT * (sum(map(rows, shown)) + options + 3)


def arrange(tree: Any) -> None:
    columns = _columns(tree)
    _shorten_inputs(tree, columns)
    readers = defaultdict(list)
    for link in tree.links:
        readers[link.from_node].append(link.to_node)
    members = defaultdict(list)
    for node, column in columns.items():
        members[column].append(node)
        node.select = False
        for socket in node.outputs if node.type in ("GROUP_INPUT", "GROUP", "NEW_GEOMETRY", "LIGHT_PATH") else []:
            socket.hide = not socket.is_linked
    right = 0.0
    for column in sorted(members):
        nodes = members[column]
        level = {node: sum(it.location.y for it in readers[node]) / max(len(readers[node]), 1) for node in nodes}
        top = sum(level.values()) / len(nodes) + (sum(map(_height, nodes)) - _height(nodes[0])) / 2
        for node in sorted(nodes, key=level.__getitem__, reverse=True):
            node.location = (right - node.width, top)
            top -= _height(node)
        right -= max(node.width for node in nodes) + GAP
