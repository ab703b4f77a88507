# frozen_string_literal: true

# `sendlab record` has Ruby require this file before the program. It takes the name of a library of
# Ruby's so that a child which inherits RUBYOPT, but has lost this folder, still starts.

$LOAD_PATH.reject! { |folder| File.identical?(folder, File.dirname(__FILE__)) }
return unless defined?(IO::Buffer)

require 'objspace.so'
Dir.glob('sendlab/*.rb', base: __dir__) { |file| require_relative file }

header = Sendlab::Header.claim(ENV.fetch('SENDLAB_JOURNAL', ''))
Sendlab::Recorder.new(header).start if header
