package main

import (
	"example.com/pulumi-plimsoll/sdk/go/plimsoll"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(declare)
}

func declare(ctx *pulumi.Context) error {
	trust, err := plimsoll.NewTrustDomain(ctx, "identity", &plimsoll.TrustDomainArgs{Domain: "prod.example.com"})
	if err != nil {
		return err
	}
	_, err = plimsoll.NewGpuClass(ctx, "h100", &plimsoll.GpuClassArgs{
		Vendor:   plimsoll.GpuVendorNvidia,
		Products: []pulumi.StringInput{pulumi.String("H100")},
	})
	if err != nil {
		return err
	}

	treasury, err := plimsoll.NewRegulatedNamespace(ctx, "treasury", &plimsoll.RegulatedNamespaceArgs{
		Owner:              pulumi.String("treasury-engineering"),
		BusinessService:    pulumi.String("liquidity"),
		Criticality:        plimsoll.CriticalityImportant,
		DataClassification: plimsoll.DataClassificationConfidential,
		Quota:              &plimsoll.QuotaArgs{Pods: pulumi.Float64(12)},
	})
	if err != nil {
		return err
	}

	rates, err := plimsoll.NewHardenedWorkload(ctx, "rates", &plimsoll.HardenedWorkloadArgs{
		Namespace: treasury.Name,
		Container: plimsoll.ContainerArgs{
			Image: pulumi.String("registry.example.com/rates:1"),
			Resources: plimsoll.ResourcesArgs{
				Requests: plimsoll.ComputeArgs{Cpu: pulumi.String("100m"), Memory: pulumi.String("64Mi")},
			},
			Ports:     []plimsoll.PortArgs{{Name: "http", Port: pulumi.Float64(8080)}},
			Env:       map[string]pulumi.StringInput{"SIGNER": trust.SignerName},
			SecretEnv: map[string]pulumi.StringInput{"PASSWORD": pulumi.String("an-example")},
		},
		TrustDomain: trust.Domain,
		Callers:     []plimsoll.CallerArgs{{Workload: pulumi.String("desk"), Namespace: pulumi.String("trading")}},
	})
	if err != nil {
		return err
	}

	ctx.Export("host", rates.Host)
	return nil
}
