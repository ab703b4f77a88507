# frozen_string_literal: true

# Records the script that it is given, while RBS checks each call of the recorder's methods.

ENV.update('RBS_TEST_TARGET' => 'Sendlab::*', 'RBS_TEST_OPT' => '-I recording/recorders/ruby/sig',
           'RBS_TEST_LOGLEVEL' => 'error', 'RBS_TEST_SAMPLE_SIZE' => '1')
require 'rbs/test/setup'
require 'objspace'
require 'tempfile'
Dir['./recording/recorders/ruby/sendlab/*.rb'].each { require _1 }

begin
  Sendlab::Site.new(:not_a_string)
  abort 'RBS is not checking'
rescue RBS::Test::Tester::TypeError
  journal = Tempfile.new.tap { _1.truncate(1 << 24) }
end
Sendlab::Recorder.new(Sendlab::Header.claim(journal.path)).start
load ARGV.fetch(0)
