# frozen_string_literal: true

# `sendlab record` has Ruby require this file before the program.

require 'objspace'
require_relative 'sendlab/journal'
require_relative 'sendlab/table'
require_relative 'sendlab/chain'
require_relative 'sendlab/hierarchy'
require_relative 'sendlab/sites'
require_relative 'sendlab/recorder'

journal = Sendlab::Journal.new(ENV.fetch('SENDLAB_JOURNAL', ''))
Sendlab::Recorder.new(journal).start if journal.claim
