# shellcheck shell=bash
# Completion for inarow and inarowd. It asks the programs, so it knows every flag and command.
_inarow() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]#[\"\']} choices
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --control) choices=$("$program" --config /dev/null --control help | cut -d' ' -f1) ;;
    --play | --accept) choices='any human friend computer level random easy medium strong hard rated to tic-tac-toe gomoku freestyle exact misere renju caro caro_long swap swap2 pro long_pro taraguchi10 soosyrv8 position from first second' ;;
    --organize | --contest) choices='round-robin swiss arena gomoku renju caro swap2 taraguchi10 soosyrv8 rated games= rounds= minutes= break= start= listed accounts-only from title' ;;
    --ask) choices='mine report profile top who history review analyze logout tournaments standings follow begin cancel remove' ;;
    --puzzle) choices='daily next' ;;
    --as) choices='json sgf psq csv' ;;
    --notation) choices='letters numbers' ;;
    --sync) choices='normal full' ;;
    --log-level) choices='error warn info debug' ;;
    *) [[ $word == -* ]] && choices=$("$program" --help | grep -o '^  --[a-z-]*') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _inarow inarow inarowd
