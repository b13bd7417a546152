# What zsh offers for Tab after LINE, from a real line editor: offers.zsh FUNCTION_FOLDER LINE
zmodload zsh/zpty
cat >$HOME/.zshrc <<END
fpath=(${(q)1} \$fpath)
autoload -U compinit && compinit -u
compadd() {
  local -a found
  if [[ " \${@[1,(i)(-|--)]} " != *' -'[OAD]' '* ]]; then
    builtin compadd -O found "\$@"
    print -rl -- \$found >>\$HOME/offers
  fi
  builtin compadd "\$@"
}
leave() { print FINISHED }
comppostfuncs=(leave)
PS1=READY
END
: >$HOME/offers
zpty shell TERM=vt100 zsh -d -i
zpty -r shell seen '*READY*'
zpty -n -w shell "$2"$'\t'
zpty -r shell seen '*FINISHED*'
zpty -d shell
cat $HOME/offers
