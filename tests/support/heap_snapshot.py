"""Reads a .heapsnapshot file as DevTools does, by the columns that its header names."""

import json
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Node:
    name: str
    id: int
    allocated_in: list[str]
    edges: list[tuple[str, "Node"]] = field(default_factory=list, repr=False)


def rows(values: list[Any], columns: list[str]) -> list[dict[str, Any]]:
    assert len(values) % len(columns) == 0
    starts = range(0, len(values), len(columns))
    return [dict(zip(columns, values[start : start + len(columns)])) for start in starts]


def read_backtraces(data: dict[str, Any]) -> dict[int, list[str]]:
    meta = data["snapshot"]["meta"]
    functions = rows(data["trace_function_infos"], meta["trace_function_info_fields"])
    backtraces: dict[int, list[str]] = {0: []}
    waiting: list[tuple[list[Any], list[str]]] = [(data["trace_tree"], [])]
    while waiting:
        branches, callers = waiting.pop()
        for branch in rows(branches, meta["trace_node_fields"]):
            name = data["strings"][functions[branch["function_info_index"]]["name"]]
            backtraces[branch["id"]] = [name, *callers]
            waiting.append((branch["children"], [name, *callers]))
    return backtraces


def read_snapshot(path: Path) -> list[Node]:
    """The first node is the root."""
    data = json.loads(path.read_text(encoding="utf-8"))
    meta, strings = data["snapshot"]["meta"], data["strings"]
    node_rows = rows(data["nodes"], meta["node_fields"])
    edge_rows = deque(rows(data["edges"], meta["edge_fields"]))
    assert len(node_rows) == data["snapshot"]["node_count"]
    assert len(edge_rows) == data["snapshot"]["edge_count"]
    backtraces = read_backtraces(data)
    nodes = [Node(strings[r["name"]], r["id"], backtraces[r["trace_node_id"]]) for r in node_rows]
    for node, row in zip(nodes, node_rows):
        for edge in (edge_rows.popleft() for _ in range(row["edge_count"])):
            is_numbered = meta["edge_types"][0][edge["type"]] == "element"
            name = "" if is_numbered else strings[edge["name_or_index"]]
            node.edges.append((name, nodes[edge["to_node"] // len(meta["node_fields"])]))
    assert not edge_rows
    assert len({node.id for node in nodes}) == len(nodes)
    return nodes


def retainer_paths(nodes: list[Node]) -> dict[int, str]:
    """For each id, a shortest path from the root, as in "(globals).cache -> Cache.items -> Item"."""
    paths = {node.id: node.name for _, node in nodes[0].edges}
    waiting = deque(node for _, node in nodes[0].edges)
    while waiting:
        source = waiting.popleft()
        for name, target in source.edges:
            if target.id not in paths:
                paths[target.id] = f"{paths[source.id]}.{name} -> {target.name}"
                waiting.append(target)
    assert len(paths) == len(nodes) - 1, "DevTools would hide what the root does not reach"
    return paths


def added_nodes(earlier: list[Node], later: list[Node]) -> list[Node]:
    known = {node.id for node in earlier}
    return [node for node in later if node.id not in known]
