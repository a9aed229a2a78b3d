package cluster

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"
)

// A page is a workflow whose input is a piece of a tally. Temporal keeps the
// history of an open workflow for good, and that of a closed one for the
// namespace's retention period. So a page stays open while its search needs it,
// and a client that is a step behind can still read it afterwards.

const (
	// pageNap is how long a page sleeps between looks at its search. It starts
	// asleep, and most pages are released without ever reaching a worker.
	pageNap = 24 * time.Hour
	// pageLife is the time after which the server ends a page, so that none is left for
	// good once the workers have gone. A page that is still needed renews itself halfway,
	// so a search loses nothing unless it has no worker for the other half.
	pageLife = 60 * 24 * time.Hour
)

// pageWorkflow ends after its search does. That closes the pages that nothing
// released: those of a final result, a cancelled search or a killed worker.
func pageWorkflow(ctx workflow.Context, data []byte) error {
	search, _, _ := strings.Cut(workflowID(ctx), "/")
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{ScheduleToCloseTimeout: callTimeout})
	for {
		var running bool
		err := workflow.ExecuteLocalActivity(ctx, isRunningType, search).Get(ctx, &running)
		if err == nil && !running {
			return nil
		}
		if info := workflow.GetInfo(ctx); info.WorkflowType.Name == pageType && workflow.Now(ctx).Sub(info.WorkflowStartTime) >= pageLife/2 {
			return workflow.NewContinueAsNewError(ctx, pageType, data)
		}
		if err := workflow.Sleep(ctx, pageNap); err != nil {
			return err
		}
	}
}

func (d depot) isRunning(ctx context.Context, search string) (bool, error) {
	about, err := d.describeRun(ctx, search, "")
	if isNotFound(err) {
		return false, nil
	}
	return isOpen(about.GetWorkflowExecutionInfo().GetStatus()), err
}

func (d depot) writePage(ctx context.Context, id string, data []byte) error {
	_, err := d.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:                       id,
		TaskQueue:                d.queue,
		WorkflowRunTimeout:       pageLife,
		StartDelay:               pageNap,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, pageType, data)
	return err
}

func (d depot) readPage(ctx context.Context, id string) ([]byte, error) {
	for event, err := range history(ctx, d.client, id, "") {
		if isNotFound(err) {
			break
		}
		if err != nil {
			return nil, err
		}
		return decode[[]byte](event.GetWorkflowExecutionStartedEventAttributes().GetInput())
	}
	return nil, damage{fmt.Errorf("the server no longer has %s, which holds part of the tally", id)}
}

// release closes the pages of parcels whose sum is safely in the history.
func release(ctx workflow.Context, parcels []parcel) error {
	var paged []parcel
	for _, p := range parcels {
		if len(p.Pages) > 0 {
			paged = append(paged, p)
		}
	}
	if paged == nil {
		return nil
	}
	return workflow.ExecuteActivity(ctx, releaseType, paged).Get(ctx, nil)
}

func (d depot) closePages(ctx context.Context, parcels []parcel) error {
	for _, p := range parcels {
		for i := range p.Pages {
			if err := d.client.TerminateWorkflow(ctx, p.pageID(i), "", "no longer needed"); err != nil && !isNotFound(err) {
				return err
			}
		}
	}
	return nil
}
