// A stand-in for Pulumi's Node.js language host, which is published in no Go module.
//
// It only starts the entry points of the project's own @pulumi/pulumi, which is enough to run programs, policy packs
// and component plugins. It installs nothing and generates no code.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil"
	"github.com/pulumi/pulumi/sdk/v3/go/common/version"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

// The SDK exits with this once it has reported the error itself.
const alreadyReported = 32

type host struct {
	rpc.UnimplementedLanguageRuntimeServer
	engine string
}

func main() {
	if err := serve(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(args []string) error {
	if len(args) == 0 {
		return errors.New("this program is started by pulumi, which passes its engine's address")
	}
	engine := args[len(args)-1]
	engineAlive, engineGone := context.WithCancel(context.Background())
	defer engineGone()
	if err := rpcutil.Healthcheck(engineAlive, engine, time.Minute, engineGone); err != nil {
		return err
	}
	server, err := rpcutil.ServeWithOptions(rpcutil.ServeOptions{Init: func(server *grpc.Server) error {
		rpc.RegisterLanguageRuntimeServer(server, &host{engine: engine})
		return nil
	}})
	if err != nil {
		return err
	}
	fmt.Println(server.Port)
	select {
	case <-engineAlive.Done():
		return nil
	case err := <-server.Done:
		return err
	}
}

func (*host) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{Version: version.Version}, nil
}

// The providers are on PATH, so there is nothing for the engine to fetch.
func (*host) GetRequiredPackages(
	context.Context, *rpc.GetRequiredPackagesRequest,
) (*rpc.GetRequiredPackagesResponse, error) {
	return &rpc.GetRequiredPackagesResponse{}, nil
}

func (h *host) Run(ctx context.Context, req *rpc.RunRequest) (*rpc.RunResponse, error) {
	args := []string{
		"--monitor", req.MonitorAddress, "--engine", h.engine,
		"--organization", req.Organization, "--project", req.Project, "--stack", req.Stack,
		"--root-directory", req.Info.RootDirectory, "--pwd", req.Pwd,
		"--parallel", strconv.Itoa(int(req.Parallel)),
	}
	if req.DryRun {
		args = append(args, "--dry-run")
	}
	args = append(append(args, req.Info.EntryPoint), req.Args...)
	node, err := sdkCommand(ctx, req.Info, "run", args)
	if err != nil {
		return &rpc.RunResponse{Error: err.Error()}, nil
	}
	node.Env = append(node.Env, configEnv(req.Config, req.ConfigSecretKeys)...)
	node.Stdout, node.Stderr = os.Stdout, os.Stderr

	if err := node.Run(); err == nil {
		return &rpc.RunResponse{}, nil
	} else if node.ProcessState.ExitCode() == alreadyReported {
		return &rpc.RunResponse{Bail: true}, nil
	} else {
		return &rpc.RunResponse{Error: "the program failed: " + err.Error()}, nil
	}
}

func (*host) RunPlugin(req *rpc.RunPluginRequest, stream rpc.LanguageRuntime_RunPluginServer) error {
	streams, stdout, stderr, err := rpcutil.MakeRunPluginStreams(stream, false)
	if err != nil {
		return err
	}
	defer streams.Close()

	folder := req.Info.ProgramDirectory
	entry, args, run := "run-plugin", append([]string{folder}, req.Args...), (*exec.Cmd).Run
	if req.Kind == "analyzer" {
		entry, args = "run-policy-pack", append(req.Args, folder)
		run = func(node *exec.Cmd) error { return runPolicyPack(stream.Context(), node) }
	}
	node, err := sdkCommand(stream.Context(), req.Info, entry, args)
	if err != nil {
		return err
	}
	if req.Kind != "analyzer" {
		node.Dir = req.Pwd
	}
	node.Env = append(node.Env, req.Env...)
	node.Stdout, node.Stderr = stdout, stderr

	err = run(node)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return stream.Send(&rpc.RunPluginResponse{Output: &rpc.RunPluginResponse_Exitcode{Exitcode: int32(exit.ExitCode())}})
	}
	return err
}

// A pack reads the stack's settings from its environment, but the engine sends them by RPC to a pack that is already
// running. The SDK's proxy takes that call, so the pack can start afterwards.
func runPolicyPack(ctx context.Context, node *exec.Cmd) error {
	proxy, packOutput, err := sdk.NewPolicyProxy(ctx, node.Stdout)
	if err != nil {
		return err
	}
	stack, err := proxy.AwaitConfiguration(ctx)
	if err != nil {
		return err
	}
	if stack != nil {
		node.Env = append(node.Env, configEnv(stack.Config, stack.ConfigSecretKeys)...)
		node.Env = append(node.Env,
			"PULUMI_NODEJS_ORGANIZATION="+stack.Organization,
			"PULUMI_NODEJS_PROJECT="+stack.Project,
			"PULUMI_NODEJS_STACK="+stack.Stack,
			"PULUMI_NODEJS_DRY_RUN="+strconv.FormatBool(stack.DryRun))
	}
	node.Stdout = packOutput
	if err := node.Start(); err != nil {
		return err
	}
	return proxy.Attach(ctx, node)
}

// sdkCommand prepares node to run one of @pulumi/pulumi's entry points, as the program's folder resolves it.
func sdkCommand(ctx context.Context, program *rpc.ProgramInfo, entry string, args []string) (*exec.Cmd, error) {
	resolve := exec.CommandContext(ctx, "node", "--print", "require.resolve(process.argv[1])", "@pulumi/pulumi/cmd/"+entry)
	resolve.Dir = program.ProgramDirectory
	script, err := resolve.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot find @pulumi/pulumi from %s (%w): run `npm install` there", resolve.Dir, err)
	}
	node := exec.CommandContext(ctx, "node", append([]string{strings.TrimSpace(string(script))}, args...)...)
	node.Dir = program.ProgramDirectory
	node.Env = os.Environ()

	options := program.Options.AsMap()
	if options["typescript"] != false {
		node.Env = append(node.Env, "PULUMI_NODEJS_TYPESCRIPT=true")
	}
	if tsconfig, ok := options["tsconfig"].(string); ok {
		node.Env = append(node.Env, "PULUMI_NODEJS_TSCONFIG_PATH="+tsconfig)
	}
	return node, nil
}

func configEnv(config map[string]string, secretKeys []string) []string {
	if config == nil {
		config = map[string]string{}
	}
	// Strings always marshal.
	values, _ := json.Marshal(config)
	secrets, _ := json.Marshal(append([]string{}, secretKeys...))
	return []string{"PULUMI_CONFIG=" + string(values), "PULUMI_CONFIG_SECRET_KEYS=" + string(secrets)}
}
