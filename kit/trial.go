package kit

// WithHooks returns c as it would be with other hooks, to show before [Component.Mend].
func (c *Component) WithHooks(hooks []Hook) *Component {
	twin := c.twin()
	twin.Hooks = hooks
	return twin
}
