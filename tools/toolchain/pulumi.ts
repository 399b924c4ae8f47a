import { minor } from "semver";
import { goBuild, type GoModule } from "./go";
import { beside, onPath, pluginBuiltWith } from "./installed";
import { kubernetesProviderSourceVersion } from "./kubernetes-provider";
import { arch, github, os, release } from "./release";
import type { Program } from "./source";
import { goModules, versions } from "./versions";

const installedPulumi = onPath("pulumi", ["version"], `^${versions.pulumi}`);

/** The CLI and its language hosts, which ship in one archive. Not all are in a Go module, from which to build them. */
function pulumiProgram(name: string, title: string, build?: { module: GoModule; main: string; minutes: number }) {
  const folder = github("pulumi/pulumi", versions.pulumi);
  const variables = { "github.com/pulumi/pulumi/sdk/v3/go/common/version.Version": `v${versions.pulumi}` };
  return {
    title,
    installed: name === "pulumi" ? installedPulumi : beside(installedPulumi, name),
    sources: [
      release({
        name: "pulumi-release",
        url: `${folder}/pulumi-v${versions.pulumi}-${os}-${process.arch}.tar.gz`,
        checksums: `${folder}/pulumi-${versions.pulumi}-checksums.txt`,
        file: `pulumi/${name}`,
      }),
      ...(build ? [goBuild({ name, variables, ...build })] : []),
    ],
  } satisfies Program;
}

function kubernetesProvider(name: string): Program {
  const version = versions.kubernetesProvider;
  const folder = github("pulumi/pulumi-kubernetes", version);
  const module = "github.com/pulumi/pulumi-kubernetes/provider/v4";
  return {
    title: "Pulumi's Kubernetes provider",
    installed: pluginBuiltWith(name, "k8s.io/api", `>=0.${minor(versions.kubernetes)}`),
    sources: [
      release({
        name,
        url: `${folder}/${name}-v${version}-${os}-${arch}.tar.gz`,
        checksums: `${folder}/pulumi-kubernetes_${version}_checksums.txt`,
        file: name,
      }),
      goBuild({
        name,
        module: goModules.pulumi,
        main: `${module}/cmd/${name}`,
        variables: { [`${module}/pkg/version.Version`]: `v${kubernetesProviderSourceVersion}` },
        minutes: 7,
      }),
    ],
  };
}

// Its source is in no Go module, so it cannot be built here.
function commandProvider(name: string): Program {
  const version = versions.commandProvider;
  const folder = github("pulumi/pulumi-command", version);
  return {
    title: `Pulumi's command provider (${name} ${version})`,
    // It cannot print its version, so it is known by the framework that this release was built on.
    installed: pluginBuiltWith(name, "github.com/pulumi/pulumi-go-provider", "^1.3"),
    sources: [
      release({
        name,
        url: `${folder}/${name}-v${version}-${os}-${arch}.tar.gz`,
        checksums: `${folder}/pulumi-command_${version}_checksums.txt`,
        file: name,
      }),
    ],
  };
}

export const pulumiPrograms = {
  pulumi: pulumiProgram("pulumi", "Pulumi's CLI", {
    module: goModules.pulumi,
    main: "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi",
    minutes: 4,
  }),
  "pulumi-language-nodejs": pulumiProgram("pulumi-language-nodejs", "Pulumi's Node.js language host", {
    module: goModules.pulumi,
    main: "./pulumi-language-nodejs",
    minutes: 0.2,
  }),
  "pulumi-resource-kubernetes": kubernetesProvider("pulumi-resource-kubernetes"),
  "pulumi-resource-command": commandProvider("pulumi-resource-command"),
  "pulumi-language-yaml": pulumiProgram("pulumi-language-yaml", "Pulumi's YAML language host", {
    module: goModules.pulumiYaml,
    main: "github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml",
    minutes: 1,
  }),
  "pulumi-language-python": pulumiProgram("pulumi-language-python", "Pulumi's Python language host"),
  "pulumi-language-python-exec": pulumiProgram("pulumi-language-python-exec", "Pulumi's launcher for Python"),
  "pulumi-language-go": pulumiProgram("pulumi-language-go", "Pulumi's Go language host"),
} satisfies Record<string, Program>;
