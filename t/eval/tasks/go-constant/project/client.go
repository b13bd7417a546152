package client

import "time"

const (
	maxRetries = 17
	backoff    = 250 * time.Millisecond
)

func longestWait() time.Duration {
	return maxRetries * backoff
}
