#!/usr/bin/env python
"""Stands in for `vllm` where there is no GPU.

vLLM's own parser, configuration checks and application get the command line. No model is loaded: the server that then
listens answers 200 to anything, and says what it was asked.

With --each, it checks one JSON list of words from each line of standard input, and serves nothing.
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

os.environ["VLLM_TARGET_DEVICE"] = "cpu"
os.environ["VLLM_LOGGING_STREAM"] = "ext://sys.stderr"

from prometheus_client import generate_latest
from vllm import AsyncEngineArgs
from vllm.entrypoints.cli.serve import ServeSubcommand
from vllm.entrypoints.launchers.app import build_app
from vllm.platforms.cpu import CpuPlatform
from vllm.reasoning import ReasoningParserManager
from vllm.tool_parsers import ToolParserManager
from vllm.utils.argparse_utils import FlexibleArgumentParser
from vllm.v1.metrics.loggers import PrometheusStatLogger

# It would rewrite the settings for a CPU, and needs kernels that this build lacks.
CpuPlatform.check_and_update_config = classmethod(lambda cls, config: None)

SERVE = ServeSubcommand()
PARSER = FlexibleArgumentParser()
SERVE.subparser_init(PARSER.add_subparsers(dest="subparser"))


def check(words):
    args = PARSER.parse_args(words)
    SERVE.validate(args)
    args.model = args.model_tag
    if args.tool_call_parser:
        ToolParserManager.get_tool_parser(args.tool_call_parser)
    if args.reasoning_parser:
        ReasoningParserManager.get_reasoning_parser(args.reasoning_parser)
    config = AsyncEngineArgs.from_cli_args(args).create_engine_config(headless=args.headless)
    return args, config


def describe(config):
    parallel = config.parallel_config
    return {
        "runner": config.model_config.runner_type,
        "maxModelLength": config.model_config.max_model_len,
        "gpus": parallel.world_size,
        "rank": parallel.node_rank,
        "backend": parallel.distributed_executor_backend,
    }


def routes_of(args, config):
    tasks = ("generate",) if config.model_config.runner_type == "generate" else ("embed",)
    app = build_app(args, tasks, config.model_config)
    return [[method, route.path] for route in app.routes for method in getattr(route, "methods", None) or ["GET"]]


class Echo(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.send_response(200)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(json.dumps({"path": self.path, "body": body}).encode())

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer


def say(**line):
    print(json.dumps(line), flush=True)


def check_each(describe):
    for line in sys.stdin:
        try:
            say(**describe(check(json.loads(line))[1]))
        except (Exception, SystemExit) as error:
            say(error=repr(error))


def serve():
    args, config = check(sys.argv[1:])
    PrometheusStatLogger(config)
    say(event="checked", routes=routes_of(args, config), metrics=generate_latest().decode(), **describe(config))
    ThreadingHTTPServer((args.host, args.port), Echo).serve_forever()


if __name__ == "__main__":
    check_each(describe) if sys.argv[1:] == ["--each"] else serve()
